name: Lanternmoth Blog
company: Lanternmoth
site_url: https://lanternmoth.example/blog/
tagline: Traces, metrics and logs from a fictional observability vendor.
format: json
posts:
  - slug: tail-sampling
    title: Keeping the 2% of traces that anyone will read
    days_ago: 0
    author: Tracing team
    categories: [Observability, OpenTelemetry, Cost]
    description: >-
      Random sampling discarded nine in ten failed requests. Tail sampling keeps every error and slow trace while
      storing a fifth as much.
    body: |
      During an outage last spring, the trace that we needed had been thrown away. We sampled 10% of requests at
      random as they entered the system, before anyone could know which would fail. Storage was full of identical
      healthy requests, and nine in ten errors left no trace at all.

      Tail sampling postpones the decision until a request has finished. Our OpenTelemetry collectors now run in two
      tiers. The first hashes each span's trace id to choose a collector in the second, so that all the spans of one
      distributed trace meet in the same process. That collector holds them for 30 seconds and then looks at the
      whole.

      It keeps every trace that contains an error or is slower than the p99 of its route. From the remainder it keeps
      a few per second for each route, which means that a rarely used endpoint is as well represented as the home
      page. A cache of recent decisions sends late spans the same way as their siblings.

      A biased sample is useless for counting, since errors now look far more common than they are. The first tier
      therefore computes request rates and latency histograms from all spans, before anything is dropped. Each stored
      trace also records the probability with which it was kept.

      We now store 2% of traces instead of 10%, and the tracing storage bill fell by 76%. Engineers found a relevant
      trace in all of the last 20 incidents, against 8 of the 20 before. The buffer is not free: at 600,000 spans per
      second, the second tier needs about 40 GB of memory. When a widespread failure makes every trace interesting, a
      cap for each kind of error keeps the observability system from becoming the second outage.

  - slug: wick-2-0
    title: Wick 2.0 released, with a Rust core and a disk buffer
    days_ago: 5
    author: Agent team
    categories: [Rust, Observability, Announcements]
    body: |
      Wick 2.0, the new major version of our open source log shipping agent, is available today. The agent runs on
      every node of a cluster, so its memory is multiplied by thousands, and version 1 could grow to 600 MB when its
      destination was slow. This release replaces the core with one written in Rust and puts a fixed limit on every
      queue.

      <h2>What is new</h2>

      The Rust parser borrows slices of the read buffer instead of allocating a string for each field, and the
      compiler checks that no slice outlives its buffer. On our benchmark of JSON container logs, one core now handles
      410,000 lines per second, up from 120,000. Memory stays below 48 MB at any load.

      Logs that cannot be delivered now go to a buffer on disk, made of checksummed segments of 16 MB. The agent
      advances its position in a source file only after the segment has been synced. In 500 trials of cutting the
      power, it lost no line that the application had synced and repeated at most one batch.

      Wick also speaks the OpenTelemetry protocol natively, and it attaches trace ids to the log lines that contain
      them.

      <h2>Breaking changes</h2>

      <ul>
      <li>Patterns no longer support backreferences, because the new regular expression engine guarantees linear
      time.</li>
      <li>Queue limits are given in bytes instead of lines.</li>
      <li>The agent's own metrics are served on the loopback interface unless you configure another address.</li>
      </ul>

      <h2>Upgrading</h2>

      Run <code>wick migrate</code> to convert a configuration file and list any patterns that need attention. File
      positions carry over, so an upgrade neither skips nor resends logs. Version 1 will receive security fixes for
      another twelve months.

  - slug: go-gc-tuning
    title: Our Go ingester spent a third of its CPU collecting garbage
    days_ago: 10
    author: Metrics team
    categories: [Go, Performance, Observability]
    body: |
      A CPU profile of our metrics ingester showed the Go garbage collector taking 34% of all cycles. The service ran
      in containers with 8 GB of memory and never used more than one. We were paying for processors in order to save
      memory that we had already bought.

      By default, the Go runtime starts a collection when the heap has grown to about twice what survived the last
      one. The ingester keeps only 400 MB alive but allocates 2 GB per second while decoding requests, so it collected
      five times a second. Each cycle marked the same long-lived index again, and goroutines that allocated quickly
      were drafted to help, which showed up as tail latency.

      The first fix was two environment variables. We raised <code>GOGC</code> to 800, which lets the heap grow
      ninefold between collections, and set <code>GOMEMLIMIT</code> to 7 GB so that the runtime collects sooner if the
      container is in danger. The collector's share of CPU fell to 7%.

      The second fix was to make less garbage. The allocation profile showed that most of it came from turning label
      bytes into strings just to look them up. The decoder now hashes labels in place and allocates only for a series
      that it has not seen before, and request buffers come from a <code>sync.Pool</code>. We leave buffers over 1 MB
      out of the pool, after one enormous request taught us why.

      Together the changes brought garbage collection down to 2% of CPU and p99 write latency from 85 milliseconds to
      19. The fleet shrank from 90 pods to 56. The memory limit is a soft one and cannot help if live data really
      outgrows it, so the ingester still sheds load when its live heap passes 5 GB.

  - slug: cardinality-budgets
    title: One label, eleven million time series
    days_ago: 33
    author: Metrics team
    categories: [Observability, Prometheus, Reliability]
    body: |
      A one-line change added the request path as a label on a latency histogram, and forty minutes later our internal
      Prometheus servers ran out of memory. The paths contained customer ids. Every distinct combination of labels is
      a separate time series, and the histogram multiplied each new path by its 14 buckets, for a total of 11 million.
      We lost our monitoring at the very moment that we needed it.

      A limit on samples per scrape would have protected the servers, but it rejects the whole scrape, so the
      offending service loses its good metrics along with the bad. We wanted a failure that was smaller and that
      explained itself.

      Our metrics gateway now estimates the number of distinct values of every label with a HyperLogLog sketch, which
      takes about 2 KB however many values it sees. Each metric has a budget of 20,000 series. When one goes over, the
      gateway picks the label with the most values and folds it away, adding up the increments of the series that
      collapse together. Totals stay correct, and only the breakdown by that label is lost.

      The owning team gets a message that names the metric, the label, five example values and the deploy that
      introduced them. Usually the fix is to record the route template instead of the path. Where people really do
      need to find one customer's slow request, we point them to exemplars, which link a histogram bucket to a trace.

      The guard has fired 23 times in six months, with no monitoring outage. Reviewing the budgets also uncovered
      metrics that no dashboard or alert had ever queried, and dropping them took active series from 9.4 million to
      5.1 million.

  - slug: stop-paging-on-cpu
    title: "Opinion: nobody should be woken up by a CPU graph"
    days_ago: 110
    author: Reliability team
    categories: [Observability, SRE, Opinion]
    body: |
      We think that most alerts should be deleted, and we say so as a company that sells alerting. Last year our own
      on-call engineers received 412 pages in one quarter. When we read them all, only 37 had coincided with anything
      that a customer could notice, and two real incidents had paged nobody.

      The useless pages had one thing in common: they described a possible cause. High CPU, a restarted pod and a long
      queue can each precede an outage, but they also happen on every healthy day. There are endless causes and only a
      few symptoms. A list of alerts on causes is really a list of past incidents, and it will not contain the next
      one.

      A page should mean that users are being hurt quickly enough that morning is too late. We gave each service an
      objective, such as 99.9% of queries answered within two seconds, and we page on the rate at which its error
      budget is burning. A fast burn must show over both the last hour and the last five minutes, so the alert clears
      soon after the problem does. A slow burn opens a ticket.

      The usual objection is that symptoms arrive too late, and sometimes that is right. A disk that will fill in
      three hours deserves a page, as does a certificate that expires tonight. We kept six alerts of that kind, where
      failure is certain and recovery is slow. Services with little traffic needed synthetic probes to produce any
      signal.

      In the quarter after the change we had 44 pages, and 35 of them were real. The CPU graphs are all still on the
      dashboard, where they are very useful to someone who has been woken for a good reason.
