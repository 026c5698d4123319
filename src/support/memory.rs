use crate::Error;

/// So few bytes are taken to be available, since asking would cost a system call.
const SURE_BYTES: u64 = 2 << 20;

/// WebAssembly never gives memory back, so it is not asked, and is taken to have this much.
const WASM_BYTES: u64 = 1 << 30;

/// Whether the system would grant this many bytes. Asking first turns an abort under `ulimit -v`
/// into an error. Nothing is touched, so it costs no time.
pub(crate) fn is_available(bytes: u64) -> bool {
    if bytes <= SURE_BYTES || cfg!(target_family = "wasm") {
        return bytes <= WASM_BYTES;
    }
    let mut probe: Vec<u8> = Vec::new();
    let is_granted =
        usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // The compiler may drop an allocation that nothing sees.
    std::hint::black_box(probe);
    is_granted
}

/// Fails unless the system would grant this many bytes.
pub(crate) fn require(bytes: u64) -> Result<(), Error> {
    if is_available(bytes) {
        Ok(())
    } else {
        Err(shortage())
    }
}

pub(crate) fn shortage() -> Error {
    Error::Limit("there is too little memory for this; allow more, or ask for less".into())
}
