# A community planet. It repeats one post by its link and another under a new address.
name: Planet Backpressure
company: Planet Backpressure
site_url: https://planet.backpressure.example/
tagline: A fictional community's reading on queues, streams and databases.
format: atom
posts:
  - copy_of: pigeonpost/quiet-rebalances
    url: https://tech.pigeonpost.example/quiet-rebalances/?utm_source=planet-backpressure&utm_medium=feed

  - copy_of: ledgerbadger/postgres-or-kafka-for-jobs
    url: https://devnotes.example.com/ledgerbadger/postgresql-vs-kafka-for-a-job-queue
    days_ago: 5

  - slug: retry-storms
    title: A ten-second outage that lasted an hour
    days_ago: 295
    author: Planet editors
    categories: [Distributed Systems, Reliability]
    body: |
      At our last meetup we built a small distributed system on stage and broke it for ten seconds. It was still down
      when the pizza arrived an hour later. The database had recovered at once, but the three services in front of it
      kept it overloaded with retries, and nothing in the design gave them a reason to stop.

      The arithmetic is simple. Each layer made up to three attempts, so one request from a user could become 27
      queries. The database could serve 1,000 queries per second and normally received 600. Once its queue was longer
      than the client timeout, every answer arrived after its caller had left, and all of its capacity went to work
      that nobody wanted.

      Exponential backoff with jitter, the audience's first suggestion, spread the retries out but did not reduce
      their number while new users kept arriving. What worked was a retry budget. Each client earns one retry for
      every ten successful calls, so retries dry up by themselves when most calls are failing.

      We then added backpressure at the other end. Requests carry a deadline, and the server drops any whose deadline
      has passed before starting work on it. Its queue holds no more than 200 milliseconds of work, and anything
      beyond that is refused immediately. A quick refusal costs almost nothing, while a slow success that nobody
      receives costs as much as a real one.

      With both changes in place, the same ten-second fault ended in a full recovery after 12 seconds, and load on the
      database peaked at 1.1 times normal. The lesson for load testing is to keep going after the system falls over.
      Bring the traffic back to its usual level and see whether the system gets up again.
