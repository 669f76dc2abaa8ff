#![no_main]

use flipwise_engine::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rule in [Rule::from_edge_list(text), Rule::from_graph6(text)].into_iter().flatten() {
        if let Ok(puzzle) = rule.compile() {
            let all_lit = vec![1; puzzle.board().cell_count()];
            flipwise_fuzz::exercise(&puzzle, &puzzle.position(&all_lit).expect("a vertex has two states"));
        }
    }
});
