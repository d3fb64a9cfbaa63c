//! Tests the checks that the library makes on a user's work.
//!
//! - `grading` tests grading answers.
//! - `answers` tests finding the claims in an answer, and `noisy_answers` does so with random text.
//! - `hidden_claims` tests answers whose skipped lines may hide a claim.
//! - `heuristics` tests checking a heuristic against the true distances.
//! - `shuffles` tests checking a shuffler for bias.
//! - `searches` tests comparing searches and listing their steps.

mod answers;
mod grading;
mod heuristics;
mod hidden_claims;
mod noisy_answers;
mod searches;
mod shuffles;
