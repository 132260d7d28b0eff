openmp = dependency('openmp', required: false)
if not openmp.found() and host_machine.system() != 'darwin'
  # meson rejects a version of OpenMP that is newer than itself.
  cc.check_header('omp.h', args: '-fopenmp', required: true)
  openmp = declare_dependency(compile_args: '-fopenmp', link_args: '-fopenmp')
elif not openmp.found()
  # Apple's compiler has OpenMP only through Homebrew's libomp.
  openmp = declare_dependency(
    compile_args: ['-Xpreprocessor', '-fopenmp'],
    dependencies: cc.find_library('omp'),
  )
endif
hwloc = dependency('hwloc', version: '>= 2.4')
math = cc.find_library('m', required: false, static: false)
library_dependencies = [
  openmp,
  hwloc,
  dependency('zlib'),
  dependency('nettle'),
  dependency('threads'),
  math,
]

if for_windows
  system_sources = files('system/windows/files.c', 'system/windows/host.c', 'system/windows/text.c')
  console_source = 'system/windows/console.c'
else
  system_sources = files(
    'system/posix/address_space.c',
    'system/posix/cgroup.c',
    'system/posix/files.c',
    'system/posix/host.c',
    'system/posix/locks.c',
    'system/posix/text.c',
  )
  console_source = 'system/posix/console.c'
  library_dependencies += [dependency('iconv'), cc.find_library('dl', required: false, static: false)]
endif

internal_include = [public_include, include_directories('.')]

level = meson.is_subproject() ? '3' : get_option('optimization')
flags = level == 'plain' ? [] : ['-O' + level]
flags += get_option('c_args')
if get_option('b_lto')
  flags += '-flto'
endif
sanitized = get_option('b_sanitize') != 'none'
if sanitized
  flags += '-fsanitize=' + get_option('b_sanitize')
endif

configure_file(
  output: 'build_config.h',
  configuration: {
    'NQ_BUILD_VERSION': '"@0@"'.format(meson.project_version()),
    'NQ_BUILD_COMPILER': '"@0@ @1@"'.format(cc.get_id(), cc.version()),
    'NQ_BUILD_ARCHITECTURE': '"@0@"'.format(host_machine.cpu_family()),
    'NQ_BUILD_FLAGS': '"@0@"'.format(' '.join(flags).replace('\\', '\\\\').replace('"', '\\"')),
    'NQ_BUILD_SANITIZED': sanitized ? 1 : 0,
    'NQ_BUILD_TYPE': '"@0@"'.format(get_option('buildtype')),
  },
)

# Journals record it. The fallback is for a release archive, even one inside another repository.
commit_header = vcs_tag(
  command: ['git', '-C', meson.project_source_root(), '--git-dir=.git', 'describe', '--always', '--dirty', '--abbrev=12', '--exclude=*'],
  fallback: 'unknown',
  input: 'api/build_commit.h.in',
  output: 'build_commit.h',
)

# These are compiled once for each target, and only they get its instruction set.
# machine/cpu.c checks for the same sets before any of their code runs.
kernel_sources = files(
  'backtrack/search.c',
  'join/kernel/carries.c',
  'join/kernel/cell_counts.c',
  'join/kernel/counters.c',
  'join/kernel/density.c',
  'join/kernel/dot.c',
  'join/kernel/kernel.c',
  'join/kernel/lanes.c',
  'join/kernel/masks.c',
  'join/kernel/overlay.c',
  'join/kernel/partition.c',
  'join/kernel/pass.c',
  'join/kernel/placements.c',
  'join/kernel/steps.c',
  'join/kernel/stream.c',
  'join/kernel/tables.c',
  'join/kernel/tree.c',
  'monte_carlo/last_rows.c',
  'monte_carlo/particles.c',
)
targets = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  avx2_flags = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  targets += {'avx2': avx2_flags, 'avx512': avx2_flags + ['-mavx512f', '-mavx512bw', '-mavx512vl']}
elif host_machine.cpu_family() == 'aarch64'
  # GCC's early scheduling hoists so many loads that the join's inner loop spills.
  targets += {'neon': cc.get_id() == 'gcc' ? ['-fno-schedule-insns'] : []}
endif

# A parent project's build type would apply here, and meson's default does not optimise.
optimised = meson.is_subproject() ? ['optimization=3'] : []

parts = [
  static_library(
    'common',
    'api/audit.c',
    'api/chunk.c',
    'api/count.c',
    'api/estimate.c',
    'api/info.c',
    'api/list.c',
    'api/merge.c',
    'api/rate.c',
    'api/sample.c',
    'api/scaling.c',
    'api/selftest.c',
    'api/squares.c',
    'api/status.c',
    'backtrack/border_plan.c',
    'backtrack/completion_plan.c',
    'backtrack/forecast.c',
    'backtrack/listings.c',
    'backtrack/local_search.c',
    'backtrack/matching.c',
    'backtrack/partial.c',
    'backtrack/quick_completion.c',
    'backtrack/random_part.c',
    'backtrack/rotation_plan.c',
    'backtrack/slice_plan.c',
    'backtrack/subtrees.c',
    'backtrack/walk.c',
    'boards/brackets.c',
    'boards/cells.c',
    'boards/check.c',
    'boards/construct.c',
    'boards/grid.c',
    'boards/lines.c',
    'boards/lists.c',
    'boards/pairs.c',
    'boards/parameters.c',
    'boards/position.c',
    'boards/read.c',
    'boards/rows.c',
    'boards/text.c',
    'boards/trace.c',
    'call/call.c',
    'call/options.c',
    'call/particle_estimate.c',
    'call/pose.c',
    'call/resources.c',
    'call/targets.c',
    'checks/by_search.c',
    'checks/published.c',
    'checks/self_check.c',
    'checks/spot_checks.c',
    'checks/verify.c',
    'core/arena.c',
    'core/board.c',
    'core/crew.c',
    'core/failure.c',
    'core/names.c',
    'core/text.c',
    'core/total.c',
    'counting/gather.c',
    'counting/stages.c',
    'drawing/figure.c',
    'drawing/picture.c',
    'drawing/sheet.c',
    'join/board_layout.c',
    'join/bound.c',
    'join/chunk.c',
    'join/families.c',
    'join/geometry.c',
    'join/layout.c',
    'join/model.c',
    'join/plan.c',
    'join/probes.c',
    'join/random_part.c',
    'join/slice_layout.c',
    'join/split_1.c',
    'join/split_2.c',
    'join/tile.c',
    'join/weights.c',
    'journal/checkpoint.c',
    'journal/format.c',
    'journal/lines.c',
    'journal/lock.c',
    'journal/pending.c',
    'journal/reader.c',
    'journal/records.c',
    'journal/rewrite.c',
    'machine/core_kinds.c',
    'machine/cpu.c',
    'machine/topology.c',
    'monte_carlo/guide.c',
    'monte_carlo/mean_field.c',
    'monte_carlo/ranks.c',
    'monte_carlo/runs.c',
    'run/crews.c',
    'run/queues.c',
    'run/sampling.c',
    'run/scheduler.c',
    'run/team.c',
    'run/window.c',
    system_sources,
    commit_header,
    include_directories: internal_include,
    dependencies: library_dependencies,
    override_options: optimised,
    gnu_symbol_visibility: 'hidden',
  ),
]
target_args = {}
foreach name, flags : targets
  target_args += {name: flags + ['-DNQ_TARGET=' + name, '-DNQ_TARGET_HEADER="machine/vector/@0@.h"'.format(name)]}
  parts += static_library(
    'kernel_' + name,
    kernel_sources,
    c_args: target_args[name],
    include_directories: internal_include,
    override_options: optimised,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

objects = []
foreach part : parts
  objects += part.extract_all_objects(recursive: false)
endforeach
libnqueens = both_libraries(
  'nqueens',
  objects: objects,
  include_directories: public_include,
  dependencies: library_dependencies,
  version: meson.project_version(),
  soversion: 1,
  install: not for_wheel,
)
if not for_wheel
  import('pkgconfig').generate(libnqueens, description: 'Counts the solutions of the N-Queens problem')
endif

nqueens_dep = declare_dependency(link_with: libnqueens, include_directories: public_include)
meson.override_dependency('nqueens', nqueens_dep)

# With the hidden symbols, for tests and benchmarks.
internal_dep = declare_dependency(
  link_with: libnqueens.get_static_lib(),
  include_directories: internal_include,
  dependencies: library_dependencies,
)

jansson = dependency('jansson', version: '>= 2.11')
cli_shared = static_library(
  'cli_shared',
  'cli/arguments.c',
  'cli/boards.c',
  'cli/command.c',
  'cli/commands/count.c',
  'cli/results.c',
  'cli/options.c',
  'cli/output.c',
  'cli/values.c',
  'cli/watch.c',
  'cli/wildcards.c',
  console_source,
  include_directories: internal_include,
  dependencies: jansson,
)

# Linked statically, so that they run from any prefix with no library path.
nqueens = executable(
  'nqueens',
  'cli/chart.c',
  'cli/commands/audit.c',
  'cli/commands/check.c',
  'cli/commands/chunk.c',
  'cli/commands/draw.c',
  'cli/commands/estimate/estimate.c',
  'cli/commands/estimate/plot.c',
  'cli/commands/estimate/report.c',
  'cli/commands/first.c',
  'cli/commands/info.c',
  'cli/commands/list.c',
  'cli/commands/merge.c',
  'cli/commands/safe.c',
  'cli/commands/sample.c',
  'cli/commands/scale/plot.c',
  'cli/commands/scale/report.c',
  'cli/commands/scale/scale.c',
  'cli/commands/scale/series.c',
  'cli/commands/score.c',
  'cli/commands/selftest.c',
  'cli/commands/slice.c',
  'cli/commands/squares.c',
  'cli/commands/status.c',
  'cli/commands/stress.c',
  'cli/environment.c',
  'cli/heat_map.c',
  'cli/main.c',
  'cli/median.c',
  'cli/seen.c',
  'cli/solving.c',
  'cli/warnings.c',
  link_with: cli_shared,
  dependencies: [internal_dep, jansson],
  install: not for_wheel,
)
if for_wheel
  subdir_done()
endif

mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')
if mpi.found()
  mpi_runner = files('mpi/runner.c')
  nqueens_mpi = executable(
    'nqueens-mpi',
    mpi_runner,
    'mpi/main.c',
    'mpi/watchdog.c',
    link_with: cli_shared,
    dependencies: [internal_dep, jansson, mpi],
    install: true,
  )
endif
