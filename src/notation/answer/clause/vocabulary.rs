//! Lists every word that the grammar of answers knows, apart from directions and the phrases for
//! "no solution". A sentence with any other word makes no claim.

/// What a known word contributes to a label or a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A unit of length, which may also name the path: `4 moves`, `Moves: RDRD`.
    Moves,
    /// One move: `1 move`, `Move: R`, `Step 2`.
    Step,
    /// A name for the length: `Cost: 4`.
    Length,
    /// It turns a word for moves into a name for their number: `Total moves: 4`.
    Total,
    /// A name for the path: `Route: RDRD`.
    Path,
    /// A name for either the path or the length: `Result: 4`.
    Result,
    /// It comes before the number of a tile: `Slide 5`.
    Tile,
    /// It says that the directions are those of the blank.
    Blank,
    /// It joins a name to its value, as a colon does: `The length is 4`.
    Link,
    /// The name of an algorithm. It tells one path from another: `BFS: RDRD`.
    Algorithm,
    /// It adds nothing.
    Filler,
    /// It adds nothing to a sentence. But in a label it changes the subject, so that
    /// `Initial distance: 4` is not about the answer.
    Subject,
}

/// The word that [`tidy`](super::tidy::tidy) puts in place of a measurement, such as `0.003 s`.
pub(super) const MEASUREMENT: &str = "measurement";

/// The numbers that may be written as words. The index of a word is its value.
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// Each meaning with its words, which are separated by spaces.
const WORDS: [(Meaning, &str); 12] = [
    (Meaning::Moves, "moves steps slides pushes swaps 步 次 步骤"),
    (Meaning::Step, "move step action direction 移动 动作 操作 下一步"),
    (Meaning::Length, "length len cost depth distance 步数 次数 长度 深度 距离 代价"),
    (
        Meaning::Total,
        "total number num count min minimum minimal least fewest shortest optimal best needed \
         required taken 共 一共 总 总共 总计 最少 最短 最小 最优 所需",
    ),
    (Meaning::Path, "path route sequence actions directions plan 路径 序列"),
    (Meaning::Result, "solution answer result output tiles 解 解法 结果 答案"),
    (Meaning::Tile, "tile slide swap swapping 将 把 数字"),
    (Meaning::Blank, "blank empty space gap hole 空格 空白"),
    (Meaning::Link, "is are was be 是 为"),
    (Meaning::Algorithm, "bfs dfs ida ids iddfs ucs astar idastar greedy search"),
    (
        Meaning::Filler,
        "a an the this that it i we you my so thus then next and first final finally last of to \
         in into at on by for with within after using uses used has have takes took take needs \
         need requires makes made moved go goes found find finds solved solve solves reach \
         reached reaches goal puzzle just only exactly long list following follows as here done \
         ok yes true success successfully expanding exploring measurement \
         therefore hence can which again once more correct deque \
         向 往 移 的 了 到 找到 求得 需要 需 用 经过 然后 再 先 接着 最后 如下 以下 目标 到达 成功 \
         才能 可以 即可",
    ),
    (Meaning::Subject, "from start initial state end 从 初始 状态"),
];

/// Returns the meaning of a word in lower case, or `None` if the grammar does not know the word.
pub(super) fn meaning_of(word: &str) -> Option<Meaning> {
    use std::{collections::HashMap, sync::LazyLock};

    static MEANINGS: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
        let mut meanings = HashMap::new();
        for (meaning, words) in WORDS {
            meanings.extend(words.split_whitespace().map(|word| (word, meaning)));
        }
        meanings
    });
    MEANINGS.get(word).copied()
}

/// Returns the value of a Chinese number below 100, such as `二十四`.
pub(super) fn chinese_number_of(word: &str) -> Option<usize> {
    let digit = |text: &str| match text {
        "两" => Some(2),
        _ => "一二三四五六七八九"
            .split_inclusive(|_| true)
            .position(|name| name == text)
            .map(|i| i + 1),
    };
    let Some((tens, ones)) = word.split_once('十') else { return digit(word) };
    let tens = if tens.is_empty() { 1 } else { digit(tens)? };
    let ones = if ones.is_empty() { 0 } else { digit(ones)? };
    Some(10 * tens + ones)
}

/// Returns the value of a number word, such as `four`.
pub(super) fn number_of(word: &str) -> Option<u64> {
    NUMBER_WORDS.split_whitespace().position(|name| name == word).map(|value| value as u64)
}
