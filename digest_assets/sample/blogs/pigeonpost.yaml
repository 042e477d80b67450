name: Pigeonpost Tech
company: Pigeonpost Freight
site_url: https://tech.pigeonpost.example/
tagline: Events, streams and parcels at a fictional delivery company.
format: atom
posts:
  - slug: quiet-rebalances
    title: Every deploy stopped our Kafka consumers for four minutes
    days_ago: 3
    author: Streaming team
    categories: [Kafka, Streaming, Kubernetes, Reliability]
    description: >-
      A rolling deploy of 48 Kafka consumers set off 96 rebalances. Static membership and cooperative assignment
      brought peak lag down from four minutes to 14 seconds.
    body: |
      Parcel tracking fell four minutes behind whenever we deployed the service that reads scanner events from Kafka.
      Drivers would hand over a box while the customer's phone still said that it was on the van. The team had learned
      to deploy at night, which hid the symptom and slowed everything else.

      The cause was the consumer group's rebalance protocol. With eager assignment, every member gives up all of its
      partitions whenever any member joins or leaves. A rolling deploy of 48 pods meant 48 departures and 48 arrivals,
      and each of those 96 rebalances stopped the whole group. Consumers also discarded their per-partition caches
      each time, so they resumed slowly.

      We first switched to the cooperative sticky assignor, which revokes only the partitions that have to move while
      the rest keep flowing. That took two deploys, because every member must support the new assignor before the old
      one is removed.

      Then we gave each consumer a stable identity. The service runs as a Kubernetes StatefulSet and uses its pod name
      as <code>group.instance.id</code>. A static member that returns within the session timeout gets its old
      partitions back, and the broker starts no rebalance at all.

      A deploy now causes no rebalances, and peak consumer lag fell from 4 minutes to 14 seconds, which is the time
      that one pod takes to restart. We deploy about five times a day, in daylight.

      Static membership does make real crashes slower to repair. The partitions of a dead pod sit unread until the
      45-second session timeout expires, because the group cannot tell a crash from a restart. That happens about
      twice a month, and we alert on the lag of the worst partition so that the average cannot hide it.

  - slug: transactional-outbox
    title: The parcel that existed in PostgreSQL but never in Kafka
    days_ago: 8
    author: Orders team
    categories: [Kafka, PostgreSQL, Streaming, Architecture]
    body: |
      About 30 parcels a week were booked, paid for and never collected. Our booking service committed each order to
      PostgreSQL and then published an event to Kafka, and a process that died between those two writes left an order
      that dispatch never heard about. Reversing the writes would only have sent vans to collect parcels that did not
      exist.

      We replaced the two writes with a transactional outbox. The service inserts the event into an outbox table in
      the same transaction as the order, so the database decides the fate of both. A relay reads committed rows from
      the write-ahead log by logical decoding and publishes them to Kafka, keyed by parcel so that each parcel's
      events stay in order.

      Our first prototype polled the table for ids above the last one seen, and it lost events too. Sequence values
      are handed out before commit, so a slow transaction can appear behind a row that the poller has already passed.
      Change data capture from the log delivers transactions in commit order and has no such gap.

      The relay confirms its position only after Kafka acknowledges a batch, which means that a crash repeats events
      instead of losing them. Each consumer records the event's id in the same transaction as its own work and ignores
      an id that it has seen before.

      In five months and 210 million events, the nightly reconciliation has found no missing parcels. Consumers
      discarded 3,100 duplicates, and the median delay from commit to topic is 40 milliseconds.

      One warning for anyone who copies this design: a stopped relay makes the database retain its log. We cap the
      replication slot at 200 GB and page someone at a quarter of that, long before either the slot or the disk is in
      danger.

  - slug: goroutine-leak
    title: The Go channel that leaked 900,000 goroutines
    days_ago: 12
    author: Routing team
    categories: [Go, Debugging, Reliability]
    body: |
      Our route quoting service, written in Go, gained about 1 GB of memory a day until the kernel killed it. Weekday
      deploys restarted it often enough that nobody noticed before a holiday freeze. The heap profile blamed map
      responses, but no cache or global variable held on to any.

      The goroutine profile was more direct. It showed 900,000 goroutines parked on the same line, each trying to send
      on a channel. To keep quotes fast, the handler asks two map providers at once and takes whichever answers first.

      <pre><code>results := make(chan Route)
      go func() { results &lt;- primary.Route(ctx, trip) }()
      go func() { results &lt;- backup.Route(ctx, trip) }()
      return &lt;-results</code></pre>

      A send on an unbuffered channel waits for a receiver, and the handler receives only once. The slower goroutine
      therefore waited for ever, keeping its stack and its response alive. Cancelling the context made the provider
      call return sooner, but did nothing for the send that followed. The Go garbage collector does not free a blocked
      goroutine, even when no other code can reach its channel.

      Giving the channel a capacity of 2 lets both senders finish whether or not anyone is listening. Memory now holds
      steady at 180 MB, and p99 latency fell by 12% because the collector no longer scans all of those stacks.

      To catch the next one, every Go package now fails its tests if goroutines are still running when they end. That
      check found seven more leaks across our 40 services, mostly worker loops with no way to stop. We also chart
      goroutines per request in flight, a ratio that should be flat whatever the traffic.

  - slug: autoscale-on-lag
    title: Autoscaling Kafka consumers on seconds of lag
    days_ago: 38
    author: Streaming team
    categories: [Kafka, Kubernetes, Streaming, Cost]
    body: |
      At five each morning the depots start unloading, and scanner traffic rises ninefold in ten minutes. Our Kafka
      consumers fell behind every day while the Kubernetes autoscaler did nothing. It was watching CPU, and a consumer
      that spends its time waiting for a database uses little CPU however large its backlog grows.

      Scaling on the number of unread messages was better but erratic. A backlog of 50,000 is two seconds of work on
      one topic and an hour on another, so every team needed its own threshold. The count also stays high while new
      pods are catching up, which made the autoscaler overshoot and then collapse.

      We now compute the number of replicas that a group needs. An exporter takes the arrival rate, adds the rate
      required to clear the backlog within 120 seconds, and divides by the measured throughput of one busy pod. The
      horizontal pod autoscaler reads the answer as an external metric. Teams choose just one setting, the delay that
      they can tolerate.

      Two limits keep the loop stable. Replicas never exceed the number of partitions, since the extra consumers would
      have nothing to read. Scaling up also pauses when the database's latency rises, because more consumers would
      only lengthen its queue. Scaling down waits for ten quiet minutes to avoid needless rebalances.

      The worst morning delay fell from 17 minutes to 95 seconds. Consumer groups that used to be sized for their peak
      now shrink overnight, which cut their compute bill by 44%. The remaining delay is mostly the wait for new nodes,
      so we start those on a timer at a quarter to five.

  - slug: schema-checks-in-ci
    title: Catching breaking event schemas before they reach Kafka
    days_ago: 160
    author: Data platform team
    categories: [Kafka, Streaming, CI/CD]
    body: |
      A tidy-minded change to one Protobuf message once billed 6,000 parcels at the wrong weight. It deleted a field
      that held grams and reused the field's number for a value in kilograms. Every consumer of the Kafka topic
      decoded the new events without an error, because the wire format carries numbers and not names.

      Events outlive the code that wrote them. We keep 90 days of history on most topics, so a new consumer must read
      old events just as an old consumer must read new ones. Checking a schema only against its immediate predecessor
      misses a field that is deleted in one release and reused in the next.

      All event schemas now live in one repository, where continuous integration compares each pull request with every
      version ever published. Deleted field numbers must be reserved, types may not change, and a field that holds a
      quantity must end in its unit. Only the CI job may write to the schema registry, so a producer cannot register a
      surprise at startup.

      A change that really must break compatibility gets a new topic. The producer writes to both for a while, and a
      bot lists the consumer groups that still read the old one. When that list is empty, the old topic is retired.

      In a year the check has stopped 58 incompatible changes out of 1,240, and it adds 20 seconds to a build.
      Incidents caused by schemas fell from nine in the previous year to one. That one was a timestamp that switched
      from local time to UTC without changing its name or type, so a person from a consuming team still reviews each
      change.
