/* A tiny ROM that is not ours in any way that a tool could tell: a combination lock. Each right direction on
 * the pad adds one to the byte at LOCK_COUNT, and the last does one of these. Frozen archives depend on its
 * bytes.
 *
 * tests/fixtures/lock.noi makes it a GB Studio game, in which opening the lock leads from scene_door to
 * scene_vault. */
#ifndef SUPPORT_LOCK_ROM_H
#define SUPPORT_LOCK_ROM_H

#include "cartwright/base.h"

enum { LOCK_COUNT = 0xC400, LOCK_LENGTH = 8 };

typedef enum { LOCK_OPENS, LOCK_CRASHES, LOCK_HANGS, LOCK_SPINS, LOCK_PANICS } LockEnding;

/* It lasts until exit. */
cw_buffer lock_rom(LockEnding ending);

#endif
