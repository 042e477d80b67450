name: Ledgerbadger Engineering
company: Ledgerbadger
site_url: https://ledgerbadger.example/engineering/
tagline: Databases and payments at a fictional bookkeeping service.
format: rss
posts:
  - slug: widen-a-primary-key
    title: How to widen a PostgreSQL primary key without downtime
    days_ago: 1
    author: Storage team
    categories: [PostgreSQL, Databases, Migrations]
    description: >-
      Our payments table was four months from running out of integer ids. Five steps moved 1.9 billion rows to bigint
      with a lock of 180 milliseconds.
    body: |
      Our payments table had used 1.9 billion of the 2.1 billion values that a PostgreSQL integer can hold, which left
      us about four months. Changing the column's type directly rewrites the table under an exclusive lock, and on a
      copy of production that took seven hours. This guide shows how to move a primary key to bigint in five steps
      while the application keeps writing.

      <h2>Step 1: Add a shadow column</h2>

      Add a nullable bigint column, with a trigger that copies the id into it on every insert and update. A column
      without a default changes only the catalogue, so the statement is quick. Set a lock timeout anyway, because a
      statement that waits for a lock blocks every query behind it.

      <pre><code>SET lock_timeout = '2s';
      ALTER TABLE payments ADD COLUMN id_new bigint;</code></pre>

      <h2>Step 2: Backfill in batches</h2>

      Copy the existing ids in batches of 10,000 rows, pausing whenever replication lag passes 5 seconds. Each update
      leaves a dead row behind, so give vacuum time to keep up. Our backfill ran for six days.

      <h2>Step 3: Build the index</h2>

      Create a unique index on the new column concurrently, so that writes continue during the build. A failed build
      leaves an invalid index, which you must drop before trying again.

      <h2>Step 4: Prove there are no nulls</h2>

      Add a check constraint against nulls as NOT VALID, then validate it in a separate transaction. Validation scans
      the table without blocking writes, and PostgreSQL can later rely on the constraint instead of scanning again
      under an exclusive lock.

      <h2>Step 5: Swap the columns</h2>

      Move the primary key and the sequence to the new column, drop the trigger and swap the names in one short
      transaction. Remember to widen the sequence too. Foreign keys that point at the table need the same treatment
      beforehand.

      <h2>The result</h2>

      The final swap held its lock for 180 milliseconds, and no payment failed during the migration. The table grew by
      22% during the backfill, space that new rows have since reused. We now alert when any sequence passes half of
      its range.

  - slug: postgres-or-kafka-for-jobs
    title: "PostgreSQL vs Kafka for a job queue: what we measured"
    days_ago: 7
    author: Payments platform team
    categories: [PostgreSQL, Kafka, Architecture]
    body: |
      Ledgerbadger runs 30 million background jobs a day, from sending receipts to calling banks, and the old queue
      lost a few whenever it failed over. We compared two replacements, a PostgreSQL table and a Kafka topic, by
      replaying one week of production jobs against each on three servers.

      <h2>Throughput</h2>

      Kafka won on raw speed, handling 140,000 jobs per second before our load generator gave out. PostgreSQL workers
      claim rows with <code>FOR UPDATE SKIP LOCKED</code>, which lets each one pass over jobs that another already
      holds, and they levelled off at 9,000 jobs per second. Our busiest second last year had 1,400.

      <h2>Slow jobs</h2>

      The picture reversed when we added realistic delays. A classic Kafka consumer group reads each partition in
      order, so one bank call that hangs for 30 seconds holds up every job behind it. The p99 wait was 28 seconds with
      Kafka and 90 milliseconds with PostgreSQL, where a slow job occupies one worker and nothing else. Retry topics
      and parallel consumers narrow that gap, but they are more machinery to own.

      <h2>Failure</h2>

      A job in PostgreSQL is inserted in the same transaction as the payment that caused it, so both exist or neither
      does. Its weakness is vacuum. When we held a transaction open for an hour, dead rows piled up at the head of the
      queue and the claim query slowed from 2 milliseconds to 400.

      <h2>Our choice</h2>

      We chose PostgreSQL, with a five-minute limit on transactions in that database. It has six times the capacity
      that we need and has lost no jobs in four failovers to a synchronous standby. Kafka stays where it is strongest,
      carrying ordered events that several teams read and replay.

  - slug: autovacuum-large-tables
    title: Autovacuum was waiting for 160 million dead rows
    days_ago: 11
    author: Storage team
    categories: [PostgreSQL, Databases, Performance]
    body: |
      Every three weeks, the query behind our balance page slowed from 8 milliseconds to more than 200, then recovered
      without anyone touching it. The plan never changed. What changed was the number of heap fetches in its
      index-only scan, which climbed from almost none to tens of thousands.

      PostgreSQL can answer from an index alone only when the visibility map says that a page holds nothing but rows
      visible to everyone. An update clears that mark, and only vacuum sets it again. With our settings, autovacuum
      visited a table once 20% of its rows were dead, and on a ledger of 800 million rows that meant waiting for 160
      million of them.

      When vacuum finally came, it ran for eleven hours, because the cost limit made it sleep for most of that time.
      We replaced the percentage with a fixed threshold on our twelve largest tables and raised the limit to suit
      their NVMe storage.

      <pre><code>ALTER TABLE ledger_entries SET (
        autovacuum_vacuum_scale_factor = 0,
        autovacuum_vacuum_threshold = 2000000,
        autovacuum_vacuum_cost_limit = 2000
      );</code></pre>

      We also lowered the fill factor to 90, which leaves room for a new row version on the same page. Updates that
      change no indexed column can then skip the indexes entirely, and the share of such updates rose from 31% to 84%
      as old pages turned over.

      Vacuum now runs about four times a day and finishes in 14 minutes. The balance query has stayed under 12
      milliseconds at p99 for two months, and the table has stopped growing faster than its data. Total vacuum I/O
      went up by a third, since each run still scans the indexes, and we consider that a fair price for a flat line.

  - slug: fewer-connections
    title: We cut PostgreSQL connections by 96% and got faster
    days_ago: 75
    author: Storage team
    categories: [PostgreSQL, Databases, Reliability]
    description: >-
      Every new application pod brought its own connection pool. Transaction pooling with PgBouncer took the database
      from 4,800 connections to 192.
    body: |
      On the last day of each month our API scales out to 240 pods, and each pod used to open 20 database connections.
      The primary then had 4,800 PostgreSQL backend processes competing for 64 cores. Adding pods made the site
      slower, which made the autoscaler add more pods.

      Sampling the activity view showed that fewer than 150 connections did useful work at any moment. The rest sat
      idle holding memory until a burst woke them together, and then they queued on the same internal locks. A load
      test confirmed that throughput peaked near 200 active connections and declined beyond that.

      We put PgBouncer in front of the database in transaction mode, where a client borrows a server connection only
      for the length of one transaction. Four poolers hold 48 connections each. Excess work now waits in a cheap queue
      outside the database instead of an expensive one inside it.

      Transaction pooling breaks anything that relies on session state, and finding those places took longer than the
      rollout. We changed session advisory locks to transaction locks, replaced SET with SET LOCAL, and gave the one
      service that uses LISTEN a direct connection. We also found a handler that called a bank's API in the middle of
      a transaction and held its connection for seconds.

      At the next month end, the primary ran 192 connections instead of 4,800 and p99 latency fell from 1.9 seconds to
      140 milliseconds. It also gave 38 GB of memory back to the page cache. The number that we watch now is the time
      that clients wait for a connection, which rises well before users notice anything.
