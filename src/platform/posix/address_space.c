#include "platform/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t room_under(int resource, uint64_t used) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return UINT64_MAX;
  return limit.rlim_cur > used ? limit.rlim_cur - used : 1;
}

static uint64_t room_beside(uint64_t mapped, uint64_t data) {
  const uint64_t for_all = room_under(RLIMIT_AS, mapped);
  const uint64_t for_data = room_under(RLIMIT_DATA, data);
  const uint64_t room = for_all < for_data ? for_all : for_data;
  return room == UINT64_MAX ? 0 : room;
}

uint64_t nq_address_limit(void) {
  return room_beside(0, 0);
}

uint64_t nq_address_space_left(void) {
  if (!nq_address_limit()) return 0;
  /* Its fields are in pages. Where a system has no such file, they all stay zero. */
  enum { MAPPED = 0, DATA = 5 };
  char text[256] = "";
  FILE *file = fopen("/proc/self/statm", "re");
  if (file && !fgets(text, sizeof text, file)) text[0] = '\0';
  if (file) (void)fclose(file);
  uint64_t bytes[DATA + 1];
  char *rest = text;
  for (int i = 0; i <= DATA; i++) bytes[i] = strtoull(rest, &rest, 10) * sysconf(_SC_PAGESIZE);
  return room_beside(bytes[MAPPED], bytes[DATA]);
}
