//! The rules of the game, written again. Nothing here uses the library.

pub type Place = (usize, usize);

pub fn is_hop(a: Place, b: Place) -> bool {
    matches!(
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1)),
        (0, 3) | (3, 0) | (2, 2)
    )
}

/// The cells in step order, counted from 1, if `steps` is a tour. Holes hold 0.
pub fn path_of<T: Copy + Into<u64>>(cols: usize, steps: &[T]) -> Result<Vec<Place>, String> {
    let cells = steps.iter().filter(|&&step| step.into() > 0).count();
    let mut path = vec![(0, 0); cells];
    for (index, &step) in steps.iter().enumerate() {
        match step.into() as usize {
            0 => {}
            step if step > cells || path[step - 1] != (0, 0) => {
                return Err(format!("step {step} is out of place"));
            }
            step => path[step - 1] = (index / cols + 1, index % cols + 1),
        }
    }
    match path.windows(2).position(|pair| !is_hop(pair[0], pair[1])) {
        Some(before) => Err(format!("step {} is not a hop on", before + 2)),
        None => Ok(path),
    }
}

/// The path of a tour with no holes.
#[track_caller]
pub fn check<T: Copy + Into<u64>>(cols: usize, steps: &[T]) -> Vec<Place> {
    let path = path_of(cols, steps).unwrap();
    assert!(
        path.len() == steps.len() && !path.is_empty(),
        "some cell has no step"
    );
    path
}
