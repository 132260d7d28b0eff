cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

plain_native = not meson.is_cross_build() and not sanitized
test_env = {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}
if not plain_native
  test_env += {'NQ_TEST_SMALL': '1'}
endif

support_args = []
support_parts = []
# Under a sanitizer the emulation takes minutes to build and run.
if 'avx512' in targets and plain_native and cc.has_header('simde/x86/avx512/ternarylogic.h')
  support_args += '-DNQ_EMULATE_AVX512'
  emulated_args = ['-DNQ_TARGET=avx512_emulated', '-DNQ_TARGET_HEADER="support/avx512_emulated.h"', '-Wno-psabi']
  support_parts += static_library(
    'kernel_avx512_emulated',
    kernel_sources,
    c_args: emulated_args,
    include_directories: internal_include,
    override_options: ['optimization=2'],
  )
endif
support = static_library(
  'support',
  for_windows ? 'support/windows.c' : 'support/posix.c',
  'support/guest.c',
  'support/reference.c',
  'support/scratch.c',
  'support/testing.c',
  c_args: support_args,
  link_with: support_parts,
  dependencies: [internal_dep, cmocka],
)

# A test has the name of its file: `meson test tiling` runs engines/join/test_tiling.c.
unit_tests = {
  'api': ['audits', 'caller', 'checks', 'counts', 'grading', 'solutions'],
  'boards': ['reader'],
  'engines': ['backtrack', 'monte_carlo', 'slices'],
  'engines/join': ['board_tiling', 'bound', 'large_sizes', 'tiles', 'tiling'],
  'journal': ['journal'],
  'parallel': ['crews', 'resources', 'scheduler'],
  'platform': ['topology'] + (for_windows ? [] : ['cgroups']),
}
# qemu cannot start threads in the child of a threaded process, and its floating point is slow.
if not meson.is_cross_build()
  unit_tests += {'api': unit_tests['api'] + ['posix_caller']}
endif
under_qemu = meson.is_cross_build() and not for_windows
foreach folder, names : unit_tests
  foreach name : names
    only = under_qemu and name == 'monte_carlo' ? {'NQ_TEST_ONLY': 'every_kernel*'} : {}
    program = executable(
      'test_' + name,
      folder / 'test_@0@.c'.format(name),
      c_args: '-DFIXTURES="@0@"'.format(meson.current_source_dir() / 'journal/released'),
      link_with: support,
      dependencies: [internal_dep, cmocka],
    )
    test(name, program, env: test_env + only, protocol: 'tap', priority: name == 'large_sizes' ? 1 : 0, timeout: 600)
    if name == 'slices'
      test('large_slices', program, env: test_env + {'NQ_TEST_SLOW': '1'}, protocol: 'tap', suite: 'slow', timeout: 0)
    endif
  endforeach
endforeach
foreach name, args : target_args
  program = executable(
    'test_cells_' + name,
    'engines/join/test_cells.c',
    c_args: args + ['-DKERNEL=NQ_KERNEL_' + name.to_upper()],
    link_with: support,
    dependencies: [internal_dep, cmocka],
  )
  test('cells_' + name, program, env: test_env, protocol: 'tap', timeout: 600)
endforeach
if is_variable('emulated_args')
  # It runs wherever the portable kernel does.
  program = executable(
    'test_cells_avx512_emulated',
    'engines/join/test_cells.c',
    c_args: emulated_args + ['-DKERNEL=NQ_KERNEL_PORTABLE'],
    link_with: [support] + support_parts,
    dependencies: [internal_dep, cmocka],
  )
  test('cells_avx512_emulated', program, env: test_env + {'NQ_TEST_SMALL': '1'}, protocol: 'tap', timeout: 600)
endif
xz = find_program('xz', required: get_option('tests'))
if plain_native and xz.found()
  program = executable('test_published_journals', 'engines/join/test_published_journals.c', link_with: support, dependencies: [internal_dep, cmocka])
  foreach name, compressed : journals
    journal = custom_target(
      input: compressed,
      output: name + '.journal',
      command: [xz, '--decompress', '--stdout', '@INPUT@'],
      capture: true,
      build_by_default: true,
    )
    env = test_env + {'NQ_TEST_JOURNAL': journal.full_path(), 'MALLOC_PERTURB_': '0'}
    test('chunks_of_' + name, program, env: env, protocol: 'tap', suite: 'one_compiler', timeout: 600)
    test('many_chunks_of_' + name, program, env: env + {'NQ_TEST_SLOW': '1'}, protocol: 'tap', suite: 'slow', timeout: 0)
  endforeach
endif
add_test_setup('usual', exclude_suites: 'slow', is_default: true)

wrapped = []
foreach name : [
  'malloc', 'calloc', 'realloc', 'posix_memalign', 'strdup', 'strndup', 'free', 'fdopen',
  'hwloc_bitmap_alloc', 'hwloc_topology_init', 'hwloc_topology_load', 'nq_arena_keep', 'nq_arena_scratch',
]
  wrapped += '-Wl,--wrap=' + name
endforeach
can_starve = cc.has_link_argument(wrapped[0]) and not meson.is_cross_build()
if can_starve
  starving = declare_dependency(sources: 'support/starving.c', link_args: wrapped, dependencies: internal_dep)
  program = executable('test_allocations', 'api/test_allocations.c', link_with: support, dependencies: [starving, cmocka])
  test('allocations', program, env: test_env, protocol: 'tap', suite: 'one_compiler', priority: 1, timeout: 600)
  program = executable(
    'test_faults',
    'api/test_faults.c',
    link_args: ['-Wl,--wrap=nq_find_target', '-Wl,--wrap=nq_with_spot_checks'],
    link_with: support,
    dependencies: [internal_dep, cmocka],
  )
  test('faults', program, env: test_env, protocol: 'tap', suite: 'one_compiler', timeout: 600)
  foreach name, args : target_args
    program = executable(
      'test_faulty_counters_' + name,
      'engines/join/test_faulty_counters.c',
      c_args: args + ['-DKERNEL=NQ_KERNEL_' + name.to_upper()],
      link_args: '-Wl,--wrap=nq_stream_join_' + name,
      link_with: support,
      dependencies: [internal_dep, cmocka],
    )
    test('faulty_counters_' + name, program, env: test_env, protocol: 'tap', suite: 'one_compiler', timeout: 600)
  endforeach
  starved_program = executable(
    'starved',
    'support/starved_program.c',
    objects: nqueens.extract_all_objects(recursive: false),
    link_with: cli_shared,
    dependencies: [starving, jansson],
  )
endif

if can_starve and plain_native and host_machine.system() == 'linux' and cc.has_function('fcntl64')
  program = executable(
    'test_other_systems',
    'platform/test_other_systems.c',
    link_args: ['-Wl,--wrap=fcntl64', '-Wl,--wrap=rename', '-Wl,--wrap=nq_topology_can_bind'],
    link_with: support,
    dependencies: [internal_dep, cmocka],
  )
  test('other_systems', program, env: test_env, protocol: 'tap', suite: 'one_compiler', timeout: 600)
endif

# scripts/fuzz builds these.
if cc.get_id() == 'clang'
  foreach name : ['boards', 'journal']
    executable(
      'fuzz_' + name,
      'fuzz' / name + '.c',
      link_args: '-fsanitize=fuzzer',
      dependencies: internal_dep,
      build_by_default: false,
    )
  endforeach
endif

forge = executable('forge', 'support/forge.c', dependencies: internal_dep)

shell_tests = {}
if for_windows
  program = executable('test_windows_only', 'platform/test_windows_only.c', '../src/platform/windows/screen.c', link_with: support, dependencies: [internal_dep, cmocka])
  test('windows_only', program, env: test_env + {'NQ_TEST_PROGRAM': nqueens.full_path()}, depends: nqueens, protocol: 'tap', timeout: 600)
  if meson.is_cross_build()
    shell_tests += {'cli/windows': [find_program('objdump').full_path(), nqueens]}
  endif
endif
if meson.can_run_host_binaries()
  shell_tests += {'cli/counts_and_options': [meson.get_external_property('emulator', []), nqueens]}
  shell_tests += {'cli/boards': shell_tests['cli/counts_and_options']}
endif
if can_starve
  shell_tests += {'cli/failed_allocations': [starved_program]}
endif
if plain_native and host_machine.system() == 'linux'
  shell_tests += {'cli/signals_and_limits': [nqueens], 'packaging/install': [meson.project_build_root()]}
  shell_tests += {'source_layers': [], 'cli/default_journal': [nqueens], 'cli/campaigns': [nqueens]}
  shell_tests += {'cli/harm_to_files': [nqueens], 'cli/harm_to_host': [nqueens], 'cli/scaling': [nqueens]}
  test('parts_workload', find_program('cli/scaling.sh'), args: [nqueens, 'slow'], protocol: 'tap', suite: 'slow', timeout: 0)
  program = executable('test_measuring', 'cli/test_measuring.c', '../src/cli/benchmarks/sensors.c', link_with: support, dependencies: [internal_dep, cmocka])
  test('measuring', program, env: test_env, protocol: 'tap', suite: 'one_compiler', timeout: 600)
  shell_tests += {'cli/benchmarks': [nqueens], 'packaging/manual_examples': [meson.project_build_root()]}
  shell_tests += {'api/exports': [libnqueens.get_shared_lib(), libnqueens.get_static_lib()]}
  shell_tests += {'cli/resuming': [nqueens, forge], 'cli/status_and_audit': [nqueens, forge], 'scripts/slurm': [nqueens]}
  shell_tests += {'cli/damaged_journals': [nqueens, forge], 'packaging/phoronix': [nqueens]}
  if xz.found()
    shell_tests += {'cli/published_results': [nqueens]}
  endif
  if get_option('python') == 'yes'
    shell_tests += {'python/package': [meson.project_build_root()], 'python/dask': [meson.project_build_root()]}
  endif
  if mpi.found()
    mpi_sums = executable('mpi_sums', 'mpi/large_sums.c', mpi_runner, dependencies: [internal_dep, mpi])
    shell_tests += {'mpi/ranks': [nqueens, nqueens_mpi, mpi_sums]}
  endif
  if 'avx512' in targets and find_program('qemu-x86_64', required: false).found()
    shell_tests += {'cli/older_cpus': [nqueens]}
  endif
endif
# These test no code that the compiler could make a difference to, or take long.
one_compiler = [
  'benchmarks', 'damaged_journals', 'failed_allocations', 'install', 'manual_examples', 'phoronix', 'published_results',
  'resuming', 'signals_and_limits', 'slurm', 'source_layers', 'status_and_audit',
  'campaigns', 'default_journal', 'harm_to_files', 'harm_to_host', 'dask', 'scaling',
]
foreach path, args : shell_tests
  name = path.split('/')[-1]
  test(
    name,
    find_program(path + '.sh'),
    args: args,
    # Meson has malloc fill each block, which would touch all of every arena, used or not.
    env: (name in ['boards', 'counts_and_options'] ? {} : {'MALLOC_PERTURB_': '0'})
         + (get_option('python') == 'yes' ? {'NQ_TEST_PYTHON': python.full_path()} : {}),
    depends: [nqueens, libnqueens.get_shared_lib()],
    protocol: 'tap',
    suite: (name in one_compiler ? ['one_compiler'] : []) + (path.startswith('packaging') ? ['packaging'] : [])
           + (name == 'exports' ? ['shared_library'] : []),
    timeout: 600,
  )
endforeach
