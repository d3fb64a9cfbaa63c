use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::run::{Folder, pipe, run};

#[test]
fn query_prints_the_bare_distance() {
    run("query 867254301").exits(0).prints("31");
    run("query 135246780 --goal 467581230").exits(0).prints("22");
    run("query '4 1/2 5/0 3'").exits(0).prints("9");
}

#[test]
fn unreachable_gives_the_parities_and_a_goal_that_works() {
    let ran = run("query 134802765").exits(1).prints("unreachable");
    ran.says("9 (odd), the goal 0 (even)").says("in 4 moves: try --goal spiral");
    run("query 134802765 --unreachable -1").exits(0).prints("-1");
    assert_eq!(run("query 134802765 -q").err, "");
}

#[test]
fn a_batch_gives_a_row_for_each_board_and_exits_with_the_highest() {
    let ran = pipe("123456708\n123456608\n123456870\n", "query --format csv").exits(2);
    assert_eq!(ran.column("status"), ["ok", "invalid", "unreachable"]);
    ran.says("line 2: tile 6 appears twice, and 7 is missing");
}

#[test]
fn the_extension_picks_the_format() {
    let folder = Folder::new();
    folder.run("export 2x2 --distance max -o far.json").exits(0).prints("");
    let expected =
        serde_json::json!([{"index": 2, "board": "0 3/2 1", "goal": "1 2/3 0", "distance": 6}]);
    assert_eq!(folder.read("far.json").parse::<serde_json::Value>().unwrap(), expected);
    assert_eq!(run("export 2x2 --distance 7 --format json").out, "[\n]\n");
}

#[test]
fn an_export_is_whole_and_in_order() {
    let ran = run("export --format csv").exits(0);
    assert!(ran.column("index").into_iter().eq((0..181_440).map(|index| index.to_string())));
    let moves = ran.column("distance").into_iter().map(|distance| distance.parse::<u32>().unwrap());
    assert_eq!(moves.sum::<u32>(), 3_986_672);
}

#[test]
fn rank_and_unrank_undo_each_other() {
    run("rank 283104765 --goal spiral").exits(0).prints("83940");
    run("unrank 83940 --goal spiral").exits(0).prints("2 8 3/1 0 4/7 6 5");
    run("unrank 181440").exits(2).says("0 to 181439");
    run("rank 283104765").exits(1).prints("unreachable");
}

#[test]
fn too_little_memory_is_a_limit() {
    run("histogram 4x4 --max-memory 1GiB").exits(3).says("GiB of memory, and 1.0 GiB is");
    run("histogram 16x16").exits(3).says("memory");
    run("histogram --max-memory lots").exits(2).says("4GiB");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut child =
        folder.command("export -q").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
}

#[test]
fn each_help_has_an_example_and_completions_know_the_command() {
    let completions = run("completions bash").exits(0).out;
    let commands = "histogram,query,solve,compare,check,check answers,check heuristic,generate,\
                    export,build,verify,rank,unrank,completions";
    for command in commands.split(',') {
        let help = run(&format!("{command} --help")).exits(0).out;
        assert!(help.contains(&format!("\n  tilebase {command}")), "{command}");
        assert!(completions.contains(command.split(' ').next_back().unwrap()), "{command}");
    }
}

#[test]
fn tables_and_boards_fit_a_narrow_terminal() {
    for args in ["histogram", "compare 216408753 --goal spiral", "solve 867254301"] {
        let printed = Folder::new().command(args).env("COLUMNS", "44").output().unwrap().stdout;
        assert!(
            String::from_utf8(printed).unwrap().lines().all(|line| line.chars().count() <= 44),
            "{args}"
        );
    }
}
