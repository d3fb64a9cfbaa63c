//! tilebase beside its peers, in one run. `scripts/bench` builds the peer and starts this.

mod fifteen;
mod files;
mod measure;
mod searches;
mod tables;

const SECTIONS: &[(&str, fn())] = &[
    ("tables", tables::up_to_3x4),
    ("analysis", tables::whole_space_3x4),
    ("4x4", fifteen::solving),
    ("2x7", tables::counts_2x7),
    ("3x3", searches::on_3x3),
    ("files", files::stored_tables),
];

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let asked = |name: &str| args.iter().any(|arg| arg == name);
    let all = !SECTIONS.iter().any(|(name, _)| asked(name));
    for (name, section) in SECTIONS.iter().filter(|(name, _)| all || asked(name)) {
        println!("\n{name}\n\n| Work | tilebase | Beside | Ratio |\n|---|---|---|---|");
        section();
    }
}
