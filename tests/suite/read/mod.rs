//! Reading boards, orderings and pictures.

mod boards;
mod layouts;
mod limits;
mod misreadings;
mod photographs;
mod picture_formats;
mod stencils;

/// A NumPy file of version 1.0 that holds `header` and `data`.
fn npy_file(header: &str, data: &[u8]) -> Vec<u8> {
    let mut bytes = b"\x93NUMPY\x01\x00".to_vec();
    bytes.extend((header.len() as u16).to_le_bytes());
    bytes.extend(header.as_bytes());
    bytes.extend(data);
    bytes
}
