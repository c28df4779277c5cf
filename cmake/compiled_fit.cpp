#include "kedge/fit.hpp"

namespace kedge::detail {

template Model<float> fit(const Collection<float>&, const FitOptions&, FitExtras<float>, BuildFlags);
template Model<float> update(const Model<float>&, const Collection<float>&, FitOptions, FitExtras<float>, BuildFlags);

}  // namespace kedge::detail
