//! Pictures and masks, and the tours of small ones. The last byte chooses the settings.
#![no_main]

use std::time::Duration;

use tilehop::{Board, Builder, Error, Reader, Request};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&bits, file)) = bytes.split_last() else {
        return;
    };
    let tour = || -> Result<_, Error> {
        let (stencil, _) = Reader::new().read_stencil(file)?;
        let shape = stencil.shape(stencil.size_with_longer_side(1 + u32::from(bits >> 3))?)?;
        let request = Request::of_shape(shape)
            .fit(bits & 1 > 0)
            .closed(bits & 2 > 0)
            .mix(bits & 4 > 0);
        Builder::new(&request)
            .timeout(Duration::from_millis(20))
            .build(0)
    };
    if let Ok(tour) = tour() {
        assert!(Board::try_from(&tour).is_ok_and(|board| board.verify().is_complete()));
    }
});
