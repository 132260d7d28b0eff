#include "platform/host.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096 };

/* v1 shows "no limit" as a number near 2^63. */
static const double unlimited = 0x1p62;

static FILE *open_in(const char *directory, const char *name) {
  char path[PATH_SIZE];
  int length = snprintf(path, sizeof path, "%s/%s", directory, name);
  return length < (int)sizeof path ? fopen(path, "re") : NULL;
}

/* The file's index-th number, or 0 if that is missing, "max", negative or no limit. */
static double read_limit(const char *directory, const char *name, int index) {
  FILE *file = open_in(directory, name);
  if (!file) return 0;
  char line[128];
  char *rest = fgets(line, sizeof line, file);
  (void)fclose(file);
  double value = 0;
  for (int i = 0; rest && i <= index; i++) {
    const char *start = rest;
    value = (double)strtoll(start, &rest, 10);
    if (rest == start || (*rest && !strchr(" \t\r\n", *rest))) return 0;
  }
  return value > 0 && value < unlimited ? value : 0;
}

static double tighter(double a, double b) {
  return a > 0 && (b <= 0 || a < b) ? a : b;
}

static double share(double quota, double period) {
  return period > 0 ? quota / period : 0;
}

static void apply_group(nq_quota *quota, const char *group) {
  double cpus_v2 = share(read_limit(group, "cpu.max", 0), read_limit(group, "cpu.max", 1));
  double cpus_v1 =
      share(read_limit(group, "cpu.cfs_quota_us", 0), read_limit(group, "cpu.cfs_period_us", 0));
  quota->cpus = tighter(quota->cpus, tighter(cpus_v1, cpus_v2));
  static const char *const memory_files[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
  for (size_t i = 0; i < sizeof memory_files / sizeof *memory_files; i++)
    quota->memory = (uint64_t)tighter((double)quota->memory, read_limit(group, memory_files[i], 0));
}

static bool list_has(const char *list, const char *item) {
  size_t length = strlen(item);
  for (const char *at = strstr(list, item); at; at = strstr(at + 1, item))
    if ((at == list || at[-1] == ',') && (at[length] == ',' || at[length] == '\0')) return true;
  return false;
}

/* mountinfo writes a space in a path as \040. */
static void unescape(char *text) {
  char *to = text;
  for (; *text; text++) {
    if (text[0] == '\\' && strspn(text + 1, "01234567") >= 3) {
      *to++ = (char)((text[1] - '0') << 6 | (text[2] - '0') << 3 | (text[3] - '0'));
      text += 3;
    } else {
      *to++ = *text;
    }
  }
  *to = '\0';
}

typedef struct {
  char *subtree, *point, *type, *options;
} mount_entry;

/* "36 35 98:0 /subtree /point options [tags...] - type source options" */
static bool parse_mount(char *line, mount_entry *mount) {
  *mount = (mount_entry){0};
  char *state = NULL;
  int index = 0;
  int dash = -1;
  for (char *field = strtok_r(line, " \r\n", &state); field;
       field = strtok_r(NULL, " \r\n", &state), index++) {
    if (index == 3) mount->subtree = field;
    if (index == 4) mount->point = field;
    if (index > 5 && dash < 0 && strcmp(field, "-") == 0) dash = index;
    if (dash > 0 && index == dash + 1) mount->type = field;
    if (dash > 0 && index == dash + 3) mount->options = field;
  }
  if (!mount->subtree || !mount->point || !mount->type || !mount->options) return false;
  unescape(mount->subtree);
  unescape(mount->point);
  return true;
}

/* Applies the group and each ancestor that the mount shows. */
static void apply_mount(nq_quota *quota, const char *root, const mount_entry *mount,
                        const char *group) {
  size_t hidden = strcmp(mount->subtree, "/") == 0 ? 0 : strlen(mount->subtree);
  if (strncmp(group, mount->subtree, hidden) != 0 || (group[hidden] && group[hidden] != '/'))
    return;
  char path[PATH_SIZE];
  if (snprintf(path, sizeof path, "%s%s%s", root, mount->point, group + hidden) >= (int)sizeof path)
    return;
  char *const below_mount = path + strlen(root) + strlen(mount->point);
  for (char *end = strchr(path, '\0'); end; end = strrchr(below_mount, '/')) {
    *end = '\0';
    apply_group(quota, path);
  }
}

/* `controller` is "" for v2, which has one hierarchy for all. */
static void apply_hierarchy(nq_quota *quota, const char *root, const char *controller,
                            const char *group) {
  FILE *mounts = open_in(root, "proc/self/mountinfo");
  if (!mounts) return;
  char *line = NULL;
  size_t size = 0;
  mount_entry mount;
  while (getline(&line, &size, mounts) > 0) {
    if (!parse_mount(line, &mount)) continue;
    if (*controller ? strcmp(mount.type, "cgroup") == 0 && list_has(mount.options, controller)
                    : strcmp(mount.type, "cgroup2") == 0)
      apply_mount(quota, root, &mount, group);
  }
  free(line);
  (void)fclose(mounts);
}

nq_quota nq_read_quota(const char *root) {
  nq_quota quota = {0};
  FILE *groups = open_in(root, "proc/self/cgroup");
  if (!groups) return quota;
  /* "id:controllers:/path" */
  char *line = NULL;
  size_t size = 0;
  while (getline(&line, &size, groups) > 0) {
    line[strcspn(line, "\r\n")] = '\0';
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group) continue;
    *group++ = '\0';
    if (*controllers == '\0') apply_hierarchy(&quota, root, "", group);
    if (list_has(controllers, "cpu")) apply_hierarchy(&quota, root, "cpu", group);
    if (list_has(controllers, "memory")) apply_hierarchy(&quota, root, "memory", group);
  }
  free(line);
  (void)fclose(groups);
  return quota;
}
