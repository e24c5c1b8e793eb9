"""The hot path, in Numba. Kernels are serial, release the GIL and allocate nothing.

The caller owns every buffer and every thread, and stops a kernel by raising a flag that it polls.
"""
