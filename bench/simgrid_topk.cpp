// Top-k by recursive doubling on a hypercube, as SimGrid actors. Usage: simgrid_topk PLATFORM DIMENSIONS K
#include <simgrid/s4u.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace sg = simgrid::s4u;
using List = std::vector<std::uint32_t>;

static void node(unsigned id, unsigned dimensions, std::size_t k) {
  List best{id * 2654435761u};
  for (unsigned d = 0; d < dimensions; d++) {
    auto box = [d](unsigned owner) { return sg::Mailbox::by_name(std::to_string(owner) + "/" + std::to_string(d)); };
    auto sent = box(id ^ 1u << d)->put_async(new List(best), 8 * best.size());
    auto other = box(id)->get_unique<List>();
    sent->wait();
    List merged(best.size() + other->size());
    std::merge(best.begin(), best.end(), other->begin(), other->end(), merged.begin(), std::greater<>());
    merged.resize(std::min(k, merged.size()));
    best = merged;
  }
}

int main(int argc, char** argv) {
  sg::Engine engine(&argc, argv);
  engine.load_platform(argv[1]);
  unsigned dimensions = std::stoul(argv[2]);
  std::size_t k = std::stoul(argv[3]);
  for (unsigned id = 0; id < 1u << dimensions; id++)
    sg::Actor::create("node", engine.host_by_name("n" + std::to_string(id)), node, id, dimensions, k);
  engine.run();
}
