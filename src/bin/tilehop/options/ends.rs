//! The options that constrain where a tour starts and ends.

use tilehop::Cell;

#[derive(clap::Args)]
pub struct Ends {
    /// The cell of step 1, counted from 1,1 at the top left
    #[arg(long, value_name = "R,C")]
    pub start: Option<Cell>,
    /// The cell of the last step
    #[arg(long, value_name = "R,C")]
    pub end: Option<Cell>,
    /// The last cell must be a hop from the first
    #[arg(long)]
    pub closed: bool,
}
