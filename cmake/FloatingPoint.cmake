# Results must not depend on the compiler, the optimisation level or the CPU. A fused multiply-add
# rounds once where JavaScript rounds twice, so the compiler may never introduce one.
set(NEBULA_FLOATING_POINT_OPTIONS -ffp-contract=off -fno-fast-math -fno-math-errno)
