//! The rules of the game, written again. Nothing here uses the library.

/// A cell's row and column.
pub type Place = (usize, usize);

/// Whether `a` and `b` are three cells apart in a line, or two apart on a diagonal.
pub fn is_hop(a: Place, b: Place) -> bool {
    let rows_apart = a.0.abs_diff(b.0);
    let cols_apart = a.1.abs_diff(b.1);
    matches!((rows_apart, cols_apart), (0, 3) | (3, 0) | (2, 2))
}

/// The cells in step order, or the reason why `steps` is not a tour. `steps` is a grid of `cols`
/// columns in reading order, in which holes hold 0. Rows and columns count from 1.
pub fn path_of<T: Copy + Into<u64>>(cols: usize, steps: &[T]) -> Result<Vec<Place>, String> {
    const UNSEEN: Place = (0, 0);
    let cells = steps.iter().filter(|&&step| step.into() > 0).count();
    let mut path = vec![UNSEEN; cells];
    for (index, &step) in steps.iter().enumerate() {
        let step = step.into() as usize;
        if step == 0 {
            continue;
        }
        if step > cells || path[step - 1] != UNSEEN {
            return Err(format!("step {step} is out of place"));
        }
        path[step - 1] = (index / cols + 1, index % cols + 1);
    }
    match path.windows(2).position(|pair| !is_hop(pair[0], pair[1])) {
        Some(before) => Err(format!("step {} is not a hop on", before + 2)),
        None => Ok(path),
    }
}

/// The path of the grid `steps`. Panics unless the grid is a tour with no holes.
#[track_caller]
pub fn check<T: Copy + Into<u64>>(cols: usize, steps: &[T]) -> Vec<Place> {
    let path = path_of(cols, steps).unwrap();
    assert!(!path.is_empty(), "the grid has no steps");
    assert_eq!(path.len(), steps.len(), "some cell has no step");
    path
}
