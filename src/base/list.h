/* More operations on the growable arrays of memory.h. */
#ifndef KL_BASE_LIST_H
#define KL_BASE_LIST_H

#include "base/memory.h"

/* Sets the length of a KL_LIST. New items are not zeroed. */
#define KL_RESIZE(list, length)                                                                    \
    do {                                                                                           \
        (list).count = (length);                                                                   \
        if ((list).count >= (list).capacity) {                                                     \
            (list).items = kl_reserve((list).items, &(list).capacity, (list).count + 1,            \
                                      sizeof *(list).items);                                       \
        }                                                                                          \
    } while (0)

#endif
