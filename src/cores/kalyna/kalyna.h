#ifndef KL_CORES_KALYNA_H
#define KL_CORES_KALYNA_H

#include "cores/core.h"

extern const kl_core kl_kalyna_core;

#endif
