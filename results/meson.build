# The files are named, since scripts/reproduce leaves its own folders here too.
# The tests recount these, which need chunks of every layer.
journals = {'q25': files('q25.journal.xz'), 'q26': files('q26.journal.xz')}

install_data('README.md', 'q24.journal.xz', 'q24-split-1.journal.xz', 'q24-audit.md', install_dir: manual / 'results')
foreach name, journal : journals
  install_data(journal, name + '-audit.md', install_dir: manual / 'results')
endforeach
