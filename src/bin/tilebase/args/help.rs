//! Sorts the flags under headings in the help.
//!
//! Clap would order the headings as a command happens to include its groups of flags. The table here
//! gives every command the same headings in the same order, after its own flags.

use clap::Command;

/// A heading of the help, and the ids of the flags under it, in order.
struct Section {
    heading: &'static str,
    flags: &'static [&'static str],
}

const SECTIONS: [Section; 6] = [
    Section { heading: "Puzzle options", flags: &["goal", "size", "metric", "table"] },
    Section {
        heading: "Output options",
        flags: &[
            "output",
            "format",
            "steps",
            "letters",
            "compact",
            "draw",
            "tree",
            "tree_size",
            "trace",
            "plot",
            "log",
        ],
    },
    Section { heading: "Search options", flags: &["order", "all_paths", "count_blank", "width"] },
    Section { heading: "Limits for each board", flags: &["max_nodes", "time_limit", "max_depth"] },
    Section { heading: "Input options", flags: &["pairs", "header", "columns", "encoding"] },
    Section { heading: "Global options", flags: &["threads", "max_memory", "quiet"] },
];

/// Puts the flags of `command`, and of its subcommands, under their headings. A flag that already
/// has a heading keeps it.
pub fn arrange(mut command: Command) -> Command {
    for section in SECTIONS {
        for (position, id) in section.flags.iter().enumerate() {
            if has_flag_without_heading(&command, id) {
                // Changing a flag moves it to the end, which puts the headings in order too.
                command = command
                    .mut_arg(id, |flag| flag.help_heading(section.heading).display_order(position));
            }
        }
    }
    command.mut_subcommands(arrange)
}

fn has_flag_without_heading(command: &Command, id: &str) -> bool {
    command.get_arguments().any(|flag| {
        flag.get_id() == id && !flag.is_positional() && flag.get_help_heading().is_none()
    })
}
