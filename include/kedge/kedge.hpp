#pragma once

// Everything that needs only Eigen.

#include "kedge/corpus/split.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/io/npy.hpp"
#include "kedge/io/tsv.hpp"
#include "kedge/io/uci.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/diversity.hpp"
#include "kedge/scores/matching.hpp"
#include "kedge/scores/perplexity.hpp"
#include "kedge/scores/sparsity.hpp"
