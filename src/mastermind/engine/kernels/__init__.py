"""The kernels are the hot path, compiled by Numba.

They are serial, release the GIL and allocate nothing. The caller owns every buffer and every
thread, and stops a kernel by setting a flag that it polls. A *candidate* is a code that is left.
"""
