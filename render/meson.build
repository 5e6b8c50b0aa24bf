vector_kernels = []
