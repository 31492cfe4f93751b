#ifndef BASE_CORES_H
#define BASE_CORES_H

/* How many cores this process may use, which under a cluster's scheduler is not all of the machine's. */
int cores_available(void);

#endif
