#include <grundy/engine.hpp>
#include <iostream>

int main() {
  grundy::Engine engine;
  std::cout << engine.solve("nim(3) + wythoff(1,3)").winning_moves.at(0).to << '\n';
}
