#include "cluster.hpp"

#ifdef KEDGE_WITH_MPI
#include <sched.h>
#include <unistd.h>

#include "kedge/mpi/mpi.hpp"
#endif

namespace kedge::cli {

#ifdef KEDGE_WITH_MPI

namespace {

/// With one or two ranks, Open MPI binds each to a single core unless it is told not to.
void note_binding([[maybe_unused]] std::ostream& log) {
#ifdef __linux__
  cpu_set_t own;
  const long cores = sysconf(_SC_NPROCESSORS_ONLN);
  if (sched_getaffinity(0, sizeof(own), &own) == 0 && CPU_COUNT(&own) < cores) {
    log << "note: this rank is bound to " << CPU_COUNT(&own) << " of its machine's " << cores
        << " cores; give mpirun --bind-to none to let its threads use the others\n";
  }
#endif
}

/// A rank that has failed makes no broadcast, so all first learn that none has.
bool is_as_on_first_rank(std::uint64_t digest) {
  mpi::together(MPI_COMM_WORLD, [] {});
  std::uint64_t first = digest;
  MPI_Bcast(&first, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  return first == digest;
}

}  // namespace

void run_on_ranks(Console console, const std::function<void(Console, const Cluster&)>& work) {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  Cluster cluster{.wait = [] { mpi::together(MPI_COMM_WORLD, [] {}); }, .agrees = is_as_on_first_rank};
  MPI_Comm_rank(MPI_COMM_WORLD, &cluster.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &cluster.size);
  std::ostream unheard(nullptr);
  const Console own = cluster.rank == 0 ? console : Console{unheard, unheard};
  note_binding(own.log);

  int status = 0;
  try {
    mpi::together(MPI_COMM_WORLD, [&] { work(own, cluster); });
  } catch (const mpi::SharedError& error) {
    status = status_of(error.cause() ? error.cause() : std::current_exception());
    MPI_Bcast(&status, 1, MPI_INT, error.rank(), MPI_COMM_WORLD);
    report(own, error.what(), status);
  }
  // Before any rank exits, since mpirun then kills the rest.
  console.out.flush();
  console.log.flush();
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  if (status != 0) {
    throw Reported(status);
  }
}

#else

void run_on_ranks(Console /*console*/, const std::function<void(Console, const Cluster&)>& /*work*/) {
  throw UsageError("--mpi needs a kedge that was built with MPI (Debian: libopenmpi-dev)");
}

#endif

}  // namespace kedge::cli
