// The library of the target wend::cuda.
#include "wend/cuda/cuda_card.cuh"
