//! Reading a long text in parts, side by side.
//!
//! What a line means can depend on all before it, but seldom does. So a copy of the reader starts
//! at some line further on, and reads a couple of boards to find its feet. If the true reader then
//! comes to that very place in that very state, it takes over the copy's records. If not, it reads
//! that part itself. Either way the records are those of one reader going alone.

use rayon::prelude::*;

use super::{form::Form, lines::Lines, records::Records};
use crate::platform::threads;

/// Less text is not worth a thread.
const LEAST_BYTES: usize = if cfg!(test) { 32 } else { 1 << 13 };

/// The boards that a copy reads before its records count.
const TRIAL_RECORDS: u64 = 2;

/// A reader at some place in the text.
pub(super) struct Scout<'a> {
    pub form: Form,
    pub records: Records,
    pub lines: Lines<'a>,
}

impl<'a> Scout<'a> {
    pub fn is_worthwhile(lines: Lines, records: &Records) -> bool {
        lines.rest.len() >= 4 * LEAST_BYTES && records.is_settled()
    }

    /// Reads on, as far as the text allows.
    pub fn read_on_all_threads(&mut self) {
        let (count, bytes) = (threads().unwrap_or(1), self.lines.rest.len());
        let step = LEAST_BYTES.max(bytes / (4 * count));
        let (mut starts, mut lines) = (vec![self.copy_at(self.lines)], self.lines);
        while let Some(ahead) = lines.rest.as_bytes().get(step..).filter(|_| count > 1) {
            let Some(end) = ahead.iter().position(|&byte| byte == b'\n') else { break };
            lines.skip(step + end + 1);
            let mut copy = self.copy_at(lines);
            copy.read_while(|copy| copy.records.cases < self.records.cases + TRIAL_RECORDS);
            starts.push(copy.copy_at(copy.lines));
        }
        if starts.len() == 1 {
            return;
        }
        let read = |(number, start): (usize, &Self)| {
            let end = starts.get(number + 1).map_or(0, |next| next.lines.rest.len());
            let mut part = start.copy_at(start.lines);
            part.read_while(|part| part.lines.rest.len() > end);
            part
        };
        let parts: Vec<_> = starts.par_iter().enumerate().map(read).collect();
        for (start, part) in starts.iter().zip(parts) {
            self.read_while(|own| own.lines.rest.len() > start.lines.rest.len());
            if self.lines == start.lines
                && self.form == start.form
                && self.records.is_like(&start.records)
            {
                self.records.take_over(part.records, start.records.cases);
                (self.form, self.lines) = (part.form, part.lines);
            }
        }
    }

    fn copy_at(&self, lines: Lines<'a>) -> Self {
        Self { form: self.form.clone(), records: self.records.fork(), lines }
    }

    /// A stall changes nothing, so the caller will meet it again.
    fn read_while(&mut self, is_wanted: impl Fn(&Self) -> bool) {
        let mut ahead = self.lines;
        while is_wanted(self) && self.form.read(&mut ahead, &mut self.records).is_ok() {
            self.lines = ahead;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::{ReadOptions, Reader};

    const PIECES: [&str; 16] = [
        "283104765\n",
        "1 2 3/4 5 6/7 0 8\r\n",
        "1 2 3\n4 0 6\n7 5 8\n",
        "1 2 3\n4 0 6\n7 5 8\n\n",
        "2 3\n1 2 3 4\n0 5\n",
        "Start\n",
        "Goal: 123804765\n",
        "# a note\n",
        "\n",
        "12345678\n",
        "ann,283104765\n",
        "\"b\no\",\"1 2/3 0\"\n",
        "{\"board\": \"283104765\"}\n",
        "{\"id\": 1,\n\"board\": [[1, 2],\n[3, 0]]},\n",
        "]\n[\n",
        "some words\n",
    ];

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn many_threads_read_what_one_does(
            head in prop::sample::select(&["", "id,board\n", "[\n", "40\n"][..]),
            usual in 0..PIECES.len(),
            picks in prop::collection::vec(0..4 * PIECES.len(), 80),
            pairs: bool,
        ) {
            let piece = |at: usize| *PIECES.get(at).unwrap_or(&PIECES[usual]);
            let body: String = [usual; 4].into_iter().chain(picks).map(piece).collect();
            let [alone, together] = [1, 3].map(|threads| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                let (text, options) = (head.to_owned() + &body, ReadOptions { pairs, ..ReadOptions::default() });
                let mut reader = Reader::new(text.as_bytes(), options);
                let records: Vec<_> = pool.install(|| reader.by_ref().map(|it| format!("{it:?}")).collect());
                (records, reader.notices().to_vec())
            });
            prop_assert_eq!(alone, together);
        }
    }
}
