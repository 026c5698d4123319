//! The options that constrain where a tour starts and ends.

use tilehop::Cell;

#[derive(clap::Args)]
pub struct Ends {
    /// Start at this row and column; 1,1 is the top left
    #[arg(long, value_name = "R,C")]
    pub start: Option<Cell>,
    /// End at this row and column
    #[arg(long, value_name = "R,C")]
    pub end: Option<Cell>,
    /// End one hop from the start, to make a loop
    #[arg(long)]
    pub closed: bool,
}
