#include "kedge/fit.hpp"

namespace kedge::detail {

template Model<float> fit(const Collection<float>&, const FitOptions&, FitExtras<float>);
template Model<float> update(const Model<float>&, const Collection<float>&, FitOptions, FitExtras<float>);

}  // namespace kedge::detail
