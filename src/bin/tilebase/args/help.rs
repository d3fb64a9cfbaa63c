//! The order of the flags in `--help`: each command's own and the common ones, and then these.

use clap::Command;

const LATER: [(&str, &[&str]); 5] = [
    ("Output", &["format", "output", "steps", "letters", "compact"]),
    ("Pictures and logs", &["draw", "tree", "tree_size", "trace", "plot", "log"]),
    ("Limits, for each board", &["max_nodes", "time_limit", "max_depth"]),
    ("Less often", &["size", "metric", "table", "order", "all_paths", "count_blank", "width"]),
    ("Input that does not explain itself", &["pairs", "header", "columns", "encoding"]),
];

pub fn arrange(mut command: Command) -> Command {
    for (heading, flags) in LATER {
        for (place, flag) in flags.iter().enumerate() {
            // A flag that is changed moves to the end.
            if command.get_arguments().any(|it| it.get_id() == flag && !it.is_positional()) {
                command =
                    command.mut_arg(flag, |flag| flag.help_heading(heading).display_order(place));
            }
        }
    }
    command.mut_subcommands(arrange)
}
