# The files are named, since scripts/reproduce leaves its own folders here too.
journals = {'q25': files('q25.journal.xz')}

install_data('README.md', 'q25-audit.md', install_dir: manual / 'results')
foreach name, journal : journals
  install_data(journal, install_dir: manual / 'results')
endforeach
