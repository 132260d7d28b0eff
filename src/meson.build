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
  system_sources = files('platform/windows/files.c', 'platform/windows/host.c', 'platform/windows/text.c')
  console_source = files('platform/windows/console.c', 'platform/windows/screen.c')
  manifest = import('windows').compile_resources(
    'platform/windows/nqueens.rc',
    depend_files: 'platform/windows/nqueens.manifest',
  )
else
  system_sources = files(
    'platform/posix/address_space.c',
    'platform/posix/cgroup.c',
    'platform/posix/files.c',
    'platform/posix/host.c',
    'platform/posix/locks.c',
    'platform/posix/text.c',
  )
  console_source = 'platform/posix/console.c'
  manifest = []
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
# platform/cpu.c checks for the same sets before any of their code runs.
kernel_sources = files(
  'engines/backtrack/search.c',
  'engines/join/kernel/carries.c',
  'engines/join/kernel/cell_counts.c',
  'engines/join/kernel/counters.c',
  'engines/join/kernel/density.c',
  'engines/join/kernel/dot.c',
  'engines/join/kernel/filter.c',
  'engines/join/kernel/group_order.c',
  'engines/join/kernel/kernel.c',
  'engines/join/kernel/lanes.c',
  'engines/join/kernel/masks.c',
  'engines/join/kernel/overlay.c',
  'engines/join/kernel/partition.c',
  'engines/join/kernel/pass.c',
  'engines/join/kernel/placements.c',
  'engines/join/kernel/steps.c',
  'engines/join/kernel/stream.c',
  'engines/join/kernel/tables.c',
  'engines/join/kernel/tree.c',
  'engines/monte_carlo/last_rows.c',
  'engines/monte_carlo/particles.c',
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

archives = [
  static_library(
    'common',
    'api/benchmarks/info.c',
    'api/benchmarks/rate.c',
    'api/benchmarks/scaling.c',
    'api/benchmarks/selftest.c',
    'api/call.c',
    'api/counting/count.c',
    'api/counting/plan_list.c',
    'api/counting/published.c',
    'api/counting/self_check.c',
    'api/counting/spot_checks.c',
    'api/counting/squares.c',
    'api/counting/verify.c',
    'api/estimates/estimate.c',
    'api/estimates/particle_estimate.c',
    'api/long_runs/audit.c',
    'api/long_runs/audit_samples.c',
    'api/long_runs/chunk.c',
    'api/long_runs/credits.c',
    'api/long_runs/gather.c',
    'api/long_runs/merge.c',
    'api/long_runs/status.c',
    'api/long_runs/suspects.c',
    'api/long_runs/todo.c',
    'api/options.c',
    'api/solutions/grader.c',
    'api/solutions/list.c',
    'api/solutions/sample.c',
    'api/solutions/seen.c',
    'boards/check.c',
    'boards/construct.c',
    'boards/drawing/figure.c',
    'boards/drawing/formats.c',
    'boards/drawing/picture.c',
    'boards/reader/brackets.c',
    'boards/reader/cells.c',
    'boards/reader/grid.c',
    'boards/reader/lines.c',
    'boards/reader/lists.c',
    'boards/reader/pairs.c',
    'boards/reader/parameters.c',
    'boards/reader/position.c',
    'boards/reader/read.c',
    'boards/reader/rows.c',
    'boards/reader/text.c',
    'boards/trace.c',
    'core/arena.c',
    'core/board.c',
    'core/failure.c',
    'core/input.c',
    'core/names.c',
    'core/text.c',
    'core/total.c',
    'engines/backtrack/border_plan.c',
    'engines/backtrack/completion_plan.c',
    'engines/backtrack/forecast.c',
    'engines/backtrack/listings.c',
    'engines/backtrack/local_search.c',
    'engines/backtrack/matching.c',
    'engines/backtrack/partial.c',
    'engines/backtrack/quick_completion.c',
    'engines/backtrack/random_case.c',
    'engines/backtrack/rotation_plan.c',
    'engines/backtrack/slice_plan.c',
    'engines/backtrack/subtrees.c',
    'engines/backtrack/walk.c',
    'engines/choice.c',
    'engines/cross_check.c',
    'engines/engines.c',
    'engines/join/board_tiling.c',
    'engines/join/bound.c',
    'engines/join/chunk.c',
    'engines/join/describe.c',
    'engines/join/families.c',
    'engines/join/geometry.c',
    'engines/join/model.c',
    'engines/join/parts_workload.c',
    'engines/join/plan.c',
    'engines/join/probes.c',
    'engines/join/random_case.c',
    'engines/join/slice_tiling.c',
    'engines/join/split_1.c',
    'engines/join/split_2.c',
    'engines/join/tile.c',
    'engines/join/tiling.c',
    'engines/join/weights.c',
    'engines/monte_carlo/guide.c',
    'engines/monte_carlo/mean_field.c',
    'engines/monte_carlo/ranks.c',
    'engines/monte_carlo/replicates.c',
    'engines/targets.c',
    'journal/checkpoint.c',
    'journal/format.c',
    'journal/lines.c',
    'journal/lock.c',
    'journal/pending.c',
    'journal/reader.c',
    'journal/records.c',
    'journal/rewrite.c',
    'parallel/activity.c',
    'parallel/crew.c',
    'parallel/crew_choice.c',
    'parallel/ordered_listing.c',
    'parallel/queues.c',
    'parallel/resources.c',
    'parallel/sampling.c',
    'parallel/scheduler.c',
    'parallel/team.c',
    'platform/binding.c',
    'platform/caches.c',
    'platform/core_kinds.c',
    'platform/cpu.c',
    'platform/topology.c',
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
  target_args += {name: flags + ['-DNQ_TARGET=' + name, '-DNQ_TARGET_HEADER="platform/vector/@0@.h"'.format(name)]}
  archives += static_library(
    'kernel_' + name,
    kernel_sources,
    c_args: target_args[name],
    include_directories: internal_include,
    override_options: optimised,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

objects = []
foreach archive : archives
  objects += archive.extract_all_objects(recursive: false)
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
  'cli/arguments/arguments.c',
  'cli/arguments/options.c',
  'cli/arguments/values.c',
  'cli/arguments/wildcards.c',
  'cli/command.c',
  'cli/counting/count.c',
  'cli/counting/default_journal.c',
  'cli/given_boards.c',
  'cli/output/background.c',
  'cli/output/chart.c',
  'cli/output/json.c',
  'cli/output/messages.c',
  'cli/output/print.c',
  'cli/output/report_file.c',
  'cli/output/terminal.c',
  'cli/output/timeline.c',
  'cli/output/warning_list.c',
  'cli/output/wording.c',
  'cli/results.c',
  'cli/watch.c',
  console_source,
  include_directories: internal_include,
  dependencies: [jansson, library_dependencies],
)

# Linked statically, so that they run from any prefix with no library path.
nqueens = executable(
  'nqueens',
  'cli/benchmarks/conditions.c',
  'cli/benchmarks/environment.c',
  'cli/benchmarks/info.c',
  'cli/benchmarks/median.c',
  'cli/benchmarks/scale/plot.c',
  'cli/benchmarks/scale/report.c',
  'cli/benchmarks/scale/scale.c',
  'cli/benchmarks/scale/series.c',
  'cli/benchmarks/scale/workload.c',
  'cli/benchmarks/score.c',
  'cli/benchmarks/selftest.c',
  'cli/benchmarks/sensors.c',
  'cli/benchmarks/stress.c',
  'cli/counting/heat_map.c',
  'cli/counting/slice.c',
  'cli/counting/squares.c',
  'cli/estimates/estimate.c',
  'cli/estimates/plot.c',
  'cli/estimates/report.c',
  'cli/long_runs/audit.c',
  'cli/long_runs/audit_report.c',
  'cli/long_runs/chunk.c',
  'cli/long_runs/merge.c',
  'cli/long_runs/status.c',
  'cli/long_runs/todo.c',
  'cli/long_runs/writers.c',
  'cli/main.c',
  'cli/solutions/check.c',
  'cli/solutions/draw.c',
  'cli/solutions/first.c',
  'cli/solutions/list.c',
  'cli/solutions/safe.c',
  'cli/solutions/sample.c',
  'cli/solutions/solving.c',
  manifest,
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
