<?xml version="1.0"?>
<PhoronixTestSuite>
  <!-- The suite ignores a LineHint that is not in its template, space for space. -->
  <ResultsParser>
    <OutputTemplate>Seconds: #_RESULT_#</OutputTemplate>
    <LineHint>Seconds:</LineHint>
  </ResultsParser>
  <ResultsParser>
    <OutputTemplate>join      one-thread: #_RESULT_# (1.0 to 2.0) on 1 thread</OutputTemplate>
    <LineHint>join      one-thread:</LineHint>
    <ResultScale>Million solutions a second</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <AppendToArgumentsDescription>join, one-thread</AppendToArgumentsDescription>
  </ResultsParser>
  <ResultsParser>
    <OutputTemplate>join      all-thread: #_RESULT_# (1.0 to 2.0) on 1 thread</OutputTemplate>
    <LineHint>join      all-thread:</LineHint>
    <ResultScale>Million solutions a second</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <AppendToArgumentsDescription>join, all-thread</AppendToArgumentsDescription>
  </ResultsParser>
  <ResultsParser>
    <OutputTemplate>backtrack one-thread: #_RESULT_# (1.0 to 2.0) on 1 thread</OutputTemplate>
    <LineHint>backtrack one-thread:</LineHint>
    <ResultScale>Million solutions a second</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <AppendToArgumentsDescription>backtrack, one-thread</AppendToArgumentsDescription>
  </ResultsParser>
  <ResultsParser>
    <OutputTemplate>backtrack all-thread: #_RESULT_# (1.0 to 2.0) on 1 thread</OutputTemplate>
    <LineHint>backtrack all-thread:</LineHint>
    <ResultScale>Million solutions a second</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <AppendToArgumentsDescription>backtrack, all-thread</AppendToArgumentsDescription>
  </ResultsParser>
</PhoronixTestSuite>
