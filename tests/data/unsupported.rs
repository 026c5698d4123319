//! A file system that cannot sync, change a mode or rename. The tests build this as a library to preload.

unsafe extern "C" {
    fn __errno_location() -> *mut i32;
}

fn fail(errno: i32) -> i32 {
    unsafe { *__errno_location() = errno };
    -1
}

#[unsafe(no_mangle)]
extern "C" fn fsync() -> i32 {
    fail(95) // ENOTSUP
}

#[unsafe(no_mangle)]
extern "C" fn fchmod() -> i32 {
    fail(1) // EPERM
}

#[unsafe(no_mangle)]
extern "C" fn rename() -> i32 {
    fail(16) // EBUSY
}
