#include "faults/injection.hpp"
#include "kedge/model/model.hpp"
#include "support/testing.hpp"

namespace kedge::test {

TEST_CASE("an inferencer that has seen the longest document allocates nothing", "[faults]") {
  Inference inference = GENERATE(Inference{}, Inference{.shortlist = 127}, Inference{.one_topic = true});
  inference.prior.assign(1000, 0.01);
  inference.modality_weights = {{"text", 2}};
  const Vocabulary words({"a", "b", "c", "d"}, std::vector<std::string>(4, "text"));
  const Model<> model(random_matrix(4, 1000, 1), words, inference);
  const Counts<> documents(Matrix<>{{1, 2, 3, 4}, {0, 1, 0, 0}, {0, 0, 0, 0}, {4, 0, 2, 1}});
  Inferencer<> inferencer = model.inferencer();
  std::vector<float> theta(1000);

  const auto allocations_for = [&](Index d) {
    long calls = 0;
    inject({.call = Call::allocation}, &calls);
    inferencer.infer(documents.document(d), theta);
    inject({}, nullptr);
    return calls;
  };
  CHECK(allocations_for(0) > 0);
  for (Index d = 0; d < documents.documents(); ++d) {
    CHECK(allocations_for(d) == 0);
  }
}

}  // namespace kedge::test
