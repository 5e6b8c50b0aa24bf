/* The bytes that kinlamp's own files begin with. */
#pragma once

#define KIN_MAGIC "KIN\x1A"
#define REPLAY_MAGIC "kinlamp replay"
