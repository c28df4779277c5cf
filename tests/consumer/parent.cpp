#include <kedge/io/gzip.hpp>
#include <kedge/text/text.hpp>
#include <sstream>

int main() {
  std::ostringstream packed;
  kedge::gzipped(packed).write([](std::ostream& out) { out << "rope"; });
  std::istringstream text("rope tide");
  return packed.str().starts_with("\x1f\x8b") && kedge::read_stop_words(text).size() == 2 ? 0 : 1;
}
