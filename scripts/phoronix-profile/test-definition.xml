<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>nqueens</Title>
    <AppVersion>1.3.0</AppVersion>
    <Description>Counts the solutions of the N-Queens problem on every CPU, with vector kernels and work stealing. A wrong count fails the run.</Description>
    <ResultScale>Seconds</ResultScale>
    <Proportion>LIB</Proportion>
    <TimesToRun>3</TimesToRun>
  </TestInformation>
  <TestProfile>
    <Version>1.3.0</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <SoftwareType>Benchmark</SoftwareType>
    <TestType>Processor</TestType>
    <License>Free</License>
    <Status>Unverified</Status>
    <EnvironmentSize>40</EnvironmentSize>
    <InternalTags>SMP, OpenMP</InternalTags>
    <Maintainer>The nqueens project</Maintainer>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Workload</DisplayName>
      <Identifier>workload</Identifier>
      <Menu>
        <Entry>
          <Name>join, n=21</Name>
          <Value>21 --engine join</Value>
        </Entry>
        <Entry>
          <Name>join, n=22</Name>
          <Value>22 --engine join</Value>
        </Entry>
        <Entry>
          <Name>join, n=23</Name>
          <Value>23 --engine join</Value>
        </Entry>
        <Entry>
          <Name>backtrack, n=19</Name>
          <Value>19 --engine backtrack</Value>
        </Entry>
        <Entry>
          <Name>backtrack, n=20</Name>
          <Value>20 --engine backtrack</Value>
        </Entry>
        <Entry>
          <Name>backtrack, n=21</Name>
          <Value>21 --engine backtrack</Value>
        </Entry>
        <Entry>
          <Name>score</Name>
          <Value>score</Value>
        </Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
