# FindMPI defines MPI::MPI_CXX even when it fails. In this folder of its own, no other folder sees that broken target.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  set(KEDGE_MPI OFF PARENT_SCOPE)
endif()
