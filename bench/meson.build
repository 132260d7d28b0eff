google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if not google_benchmark.found() or not add_languages('cpp', native: false, required: get_option('benchmarks'))
  subdir_done()
endif

steps = []
foreach name, args : target_args
  steps += static_library('steps_' + name, 'steps.c', c_args: args, include_directories: internal_include)
endforeach

bench = executable(
  'nqueens-bench',
  'counts.c',
  'harness.cc',
  'join.c',
  'ladder.c',
  'main.c',
  'scheduler.c',
  link_with: steps,
  dependencies: [internal_dep, google_benchmark],
)
benchmark('all', bench, timeout: 0)
layers = executable('layers', 'layers.c', dependencies: internal_dep)
# The linker of macOS cannot wrap a function.
replay = []
if cc.has_link_argument('-Wl,--wrap=nq_run_tasks')
  replay = executable('replay', 'replay.c', link_args: '-Wl,--wrap=nq_run_tasks', dependencies: internal_dep)
  test('replay', replay, args: ['16', '8'], timeout: 300)
  test('replay_backtrack', replay, args: ['14', '8', '1', 'backtrack'], timeout: 300)
endif

stages = {}
if cc.has_link_argument('-Wl,--wrap=nq_run_tasks') and cc.has_header('valgrind/callgrind.h')
  foreach name, args : target_args
    wrapped = []
    foreach function : ['pass_run', 'tables_fill', 'order_groups', 'steps_run', 'carries_resolve', 'counters_add', 'cell_counts_dot']
      wrapped += '-Wl,--wrap=nq_@0@_@1@'.format(function, name)
    endforeach
    stages += {
      name: executable(
        'stages_' + name,
        'stages.c',
        c_args: args + ['-DKERNEL=NQ_KERNEL_' + name.to_upper()],
        link_args: wrapped,
        dependencies: internal_dep,
      ),
    }
  endforeach
  test('kernel_profiles', find_program('../tests/scripts/kernel_profiles.sh'), args: stages['portable'], protocol: 'tap', timeout: 300)
endif

# Each checks its own result, so one turn of a few shows that they still work.
test(
  'google_benchmarks',
  bench,
  args: ['--benchmark_min_time=0', '--benchmark_filter=n:20/layer:6|scheduler|queens|ladder/n:11|/n:1[68]/'],
  timeout: 300,
)
test('layer_costs', layers, args: ['16', '2'], timeout: 300)
if get_option('tests').enabled()
  test(
    'timing_tools',
    find_program('../tests/python/timing_tools.sh'),
    args: meson.project_build_root(),
    depends: [nqueens, bench, replay],
    protocol: 'tap',
    timeout: 300,
  )
endif
