#pragma once

#include "sums/answer.hpp"
#include "sums/part_solver.hpp"

namespace grundy::engine {

// The Sprague-Grundy theorem, asking no more of each part than the question needs.
Answer solve_normal(const Sum& sum, const Question& question, PartSolver& parts);

// Runs the search for winning moves, so that a limit does not hide the outcome already found.
void seek_winning_moves(FunctionRef<void()> seek);

[[noreturn]] void blame_shortcuts(const Sum& sum);

}  // namespace grundy::engine
