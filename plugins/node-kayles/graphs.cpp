#include "graphs.hpp"

#include <algorithm>
#include <grundy/plugin.hpp>

namespace node_kayles {
namespace {

using grundy::BadInput;

// graph6 writes six bits a character, from this one up.
constexpr int graph6_zero = 63;

Graph with_vertices(const grundy::Integer& count) {
  if (count > most_vertices)
    throw BadInput("the graph is past the limit of " + std::to_string(most_vertices) + " vertices");
  return {std::vector<Vertices>(static_cast<std::size_t>(count.small()))};
}

std::pair<grundy::Integer, grundy::Integer> read_pair(std::string_view text, char separator,
                                                      const std::string& example) {
  const auto pieces = grundy::split_text(text, separator);
  if (pieces.size() != 2) throw BadInput("this graph needs two numbers, as in " + example);
  return {grundy::read_number(pieces[0], "its first number", 1),
          grundy::read_number(pieces[1], "its second number", 1)};
}

Graph line(std::string_view text, bool closed) {
  Graph graph = with_vertices(grundy::read_number(text, "the number of vertices", closed ? 3 : 0));
  for (unsigned v = closed ? 0 : 1; v < graph.size(); ++v)
    graph.join(v, (v + graph.size() - 1) % graph.size());
  return graph;
}

Graph grid(std::string_view text) {
  const auto [rows, columns] = read_pair(text, 'x', "grid:3x8");
  Graph graph = with_vertices(rows * columns);
  const auto width = static_cast<unsigned>(columns.small());
  for (unsigned v = 0; v < graph.size(); ++v) {
    if (v % width != 0) graph.join(v, v - 1);
    if (v >= width) graph.join(v, v - width);
  }
  return graph;
}

Graph petersen(std::string_view text) {
  const auto [count, step] = read_pair(text, ',', "petersen:11,2");
  if (count < 3 || step >= count)
    throw BadInput("petersen:N,K needs N of 3 or more, and K below N");
  Graph graph = with_vertices(2 * count);
  const unsigned n = graph.size() / 2;
  for (unsigned v = 0; v < n; ++v) {
    graph.join(v, (v + 1) % n);
    graph.join(v, n + v);
    graph.join(n + v, n + (v + static_cast<unsigned>(step.small())) % n);
  }
  return graph;
}

// McKay's format: the number of vertices, then the upper triangle column by column.
Graph from_graph6(std::string_view text) {
  if (constexpr std::string_view header = ">>graph6<<"; text.starts_with(header))
    text.remove_prefix(header.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] < '?' || text[i] > '~')
      throw BadInput("character " + std::to_string(i + 1) +
                     " of the graph6 text is outside ? to ~");
  }
  const std::size_t head = text.starts_with('~') ? 4 : 1;
  if (text.size() < head) throw BadInput("the graph6 text ends before its number of vertices");
  long count = 0;
  for (std::size_t i = head == 1 ? 0 : 1; i < head; ++i)
    count = count << 6 | (text[i] - graph6_zero);
  Graph graph = with_vertices(count);
  const auto expected = head + static_cast<std::size_t>(count * (count - 1) / 2 + 5) / 6;
  if (text.size() != expected) {
    throw BadInput("graph6 text for " + std::to_string(count) + " vertices has " +
                   std::to_string(expected) + " characters, not " + std::to_string(text.size()));
  }
  for (unsigned b = 1, bit = 0; b < graph.size(); ++b) {
    for (unsigned a = 0; a < b; ++a, ++bit) {
      if (((text[head + bit / 6] - graph6_zero) >> (5 - bit % 6) & 1) != 0) graph.join(a, b);
    }
  }
  return graph;
}

// The names on a line, up to a comment or to networkx's {data}. Quotes protect separators.
std::vector<std::string> fields_of(std::string_view line) {
  constexpr std::string_view separators = " \t,;|()[]\x1A";
  std::vector<std::string> fields;
  for (std::size_t at = 0;
       (at = line.find_first_not_of(separators, at)) != std::string_view::npos;) {
    if (std::string_view("#%{`").find(line[at]) != std::string_view::npos) break;
    const bool quoted = line[at] == '"' || line[at] == '\'';
    const std::size_t end = std::min(
        quoted ? line.find(line[at], at + 1) : line.find_first_of(separators, at), line.size());
    const std::string_view field = line.substr(quoted ? at + 1 : at, end - at - (quoted ? 1 : 0));
    if (!field.empty() && field != "--") fields.emplace_back(field);
    at = end + 1;
  }
  return fields;
}

bool is_number(const std::string& field) {
  return field.find_first_not_of("0123456789.+-eE") == std::string::npos && field[0] < 'A' &&
         field.find_first_of("0123456789") != std::string::npos;
}

// Named like one, or words above rows of nothing but numbers.
bool is_header(const std::vector<std::string>& fields, bool numbers_follow) {
  constexpr std::array titles{"from", "From",  "source", "Source",
                              "src",  "node1", "Node1",  "vertex1"};
  return std::ranges::count(titles, fields[0]) != 0 || (numbers_follow && !is_number(fields[0]));
}

Graph from_edge_list(const std::string& path) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& text : grundy::read_lines(path, 16 << 20))
    rows.push_back(fields_of(text));
  const auto first_numeric =
      std::ranges::find_if(rows, [](const auto& row) { return !row.empty() && is_number(row[0]); });
  const bool numeric =
      first_numeric != rows.end() && std::all_of(first_numeric, rows.end(), [](const auto& row) {
        return std::ranges::all_of(row, is_number);
      });
  Graph graph;
  const auto vertex = [&](const std::string& name) {
    const auto index =
        static_cast<unsigned>(std::ranges::find(graph.names, name) - graph.names.begin());
    if (index == graph.size()) {
      graph.neighbours.resize(with_vertices(index + 1).size());
      graph.names.push_back(name);
    }
    return index;
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<std::string>& fields = rows[i];
    if (fields.empty()) continue;
    const bool words_only = fields.size() > 2 || std::ranges::none_of(fields, is_number);
    if (graph.size() == 0 && is_header(fields, numeric && words_only)) continue;
    if (fields.size() > 3 || (fields.size() == 3 && !is_number(fields[2]))) {
      throw BadInput(path + ", line " + std::to_string(i + 1) +
                     ": a line is one vertex, or two and perhaps a weight");
    }
    const unsigned first = vertex(fields[0]);
    if (fields.size() > 1) graph.join(first, vertex(fields[1]));
  }
  if (graph.size() == 0) throw BadInput(path + " has no vertices");
  return graph;
}

}  // namespace

void Graph::join(unsigned a, unsigned b) {
  if (a == b || neighbours[a].test(b)) return;
  neighbours[a].flip(b);
  neighbours[b].flip(a);
}

Graph Graph::after(unsigned vertex) const {
  const Vertices kept = Vertices::low(size()) & ~(neighbours[vertex] | Vertices::single(vertex));
  const auto rank = [&](unsigned v) { return kept.count() - (kept >> v).count(); };
  Graph rest = with_vertices(kept.count());
  kept.for_each([&](unsigned a) {
    (neighbours[a] & kept).for_each([&](unsigned b) { rest.join(rank(a), rank(b)); });
  });
  return rest;
}

Graph read_graph(std::string_view text) {
  const std::string_view family = text.substr(0, text.find(':'));
  const std::string_view rest = text.substr(std::min(text.size(), family.size() + 1));
  if (family == "path" || family == "cycle") return line(rest, family == "cycle");
  if (family == "grid") return grid(rest);
  if (family == "petersen") return petersen(rest);
  if (family == "g6") return from_graph6(rest);
  if (family == "file") return from_edge_list(std::string(rest));
  throw BadInput("a graph is path:7, cycle:9, grid:3x8, petersen:11,2, g6:... or file:PATH, not '" +
                 std::string(family.substr(0, 40)) + "'");
}

std::string write_graph(const Graph& graph) {
  const unsigned count = graph.size();
  std::vector<unsigned> sixes =
      count < 63 ? std::vector{count} : std::vector{63U, 0U, count >> 6, count & 63};
  for (unsigned b = 1, bit = 0; b < count; ++b) {
    for (unsigned a = 0; a < b; ++a, ++bit) {
      if (bit % 6 == 0) sixes.push_back(0);
      if (graph.neighbours[a].test(b)) sixes.back() |= 32U >> bit % 6;
    }
  }
  std::string text = "g6:";
  for (const unsigned six : sixes) text += static_cast<char>(six + graph6_zero);
  return text;
}

}  // namespace node_kayles
