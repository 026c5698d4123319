//! Lists the options that narrowed a request, for the message that says that there is no tour. A
//! board that has no tour with those options may well have one without them.

use clap::ArgMatches;
use clap::parser::ValueSource;

/// The names of the options that ask for a particular kind of tour, and so can rule all tours out.
const NARROWING: [&str; 5] = ["closed", "start", "end", "symmetry", "rocks"];

/// Those of the command's options that can rule all tours out, as they were typed, such as
/// `--closed --start 1,1`. They are for the message that says that there is no tour.
pub fn given(matches: &ArgMatches) -> String {
    if let Some((_, inner)) = matches.subcommand() {
        return given(inner);
    }
    let mut words = Vec::new();
    for name in matches.ids().map(clap::Id::as_str) {
        let was_typed = || matches.value_source(name) == Some(ValueSource::CommandLine);
        if !NARROWING.contains(&name) || !was_typed() {
            continue;
        }
        words.push(format!("--{name}"));
        let is_switch = matches.try_get_one::<bool>(name).is_ok();
        if !is_switch {
            let values = matches.get_raw(name).into_iter().flatten();
            words.extend(values.map(|value| value.to_string_lossy().into_owned()));
        }
    }
    words.join(" ")
}
