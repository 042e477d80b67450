name: Moat & Otter Field Notes
company: Moat & Otter Security
site_url: https://moatandotter.example/notes/
tagline: Defensive engineering at a fictional security company.
format: atom
posts:
  - slug: no-secrets-in-ci
    title: We deleted all 214 cloud keys from our CI system
    days_ago: 4
    author: Platform security team
    categories: [Security, CI/CD, Supply Chain]
    description: >-
      Build jobs now prove who they are with OpenID Connect and get credentials that last 15 minutes, so there are no
      stored cloud keys left to leak.
    body: |
      An audit of our continuous integration system found 214 cloud access keys stored as secrets, with a median age
      of 19 months. Any build step could read the keys of its repository, including the install script of any
      dependency. A key copied that way would have worked from anywhere until somebody thought to rotate it.

      Our CI jobs now authenticate with OpenID Connect instead. The CI service signs a token that states the
      repository, branch and environment of the running job. The cloud provider checks that signature against a trust
      policy and returns credentials that expire after 15 minutes, so nothing has to be stored.

      The security of this arrangement rests entirely on the trust policy. Our first draft matched any repository in
      the organisation, which would have let a prototype deploy to production. Policies are now generated from the
      service catalogue, and they name one repository by its permanent id and one protected environment. A linter
      rejects wildcards.

      Short-lived credentials can still be abused while a job runs, so we split each pipeline in two. The build job
      runs third-party code and has no cloud access. The deploy job has access, but does nothing except verify and
      publish the artifact that the build produced.

      The migration covered 96 repositories in seven weeks. We disabled each old key for a fortnight before deleting
      it, and 61 of them turned out to have no user at all. The quarterly rotation, which took three days of work, is
      gone, and every cloud action in the audit log now names the commit behind it. Nine vendors still accept only
      static tokens, which a broker hands out one job at a time.

  - slug: default-deny-network-policy
    title: How to roll out default-deny network policies in Kubernetes
    days_ago: 9
    author: Cluster security team
    categories: [Kubernetes, Security, Networking]
    body: |
      By default, every pod in a Kubernetes cluster can connect to every other. In ours, that meant that a compromised
      marketing site could have reached all 130 services, including the billing database. This guide shows how to move
      a live cluster to default-deny network policies in four steps, without breaking the traffic that you depend on.

      <h2>Step 1: Record real traffic</h2>

      Collect flow logs from the network plugin for at least 35 days, so that monthly jobs appear in them. Group the
      flows by workload label and port, because pod addresses change with every deploy. Our 4 billion flows reduced to
      610 distinct connections.

      <h2>Step 2: Draft the allow rules</h2>

      Generate one network policy per workload from the recorded connections, and have its owners review every rule.
      Observed traffic is not always wanted traffic, and our review found a staging service that read from production.
      Remember to allow DNS over both UDP and TCP, or every other rule will appear to be broken.

      <h2>Step 3: Audit before enforcing</h2>

      Run the policies in audit mode for two weeks, logging each connection that they would have dropped. Kubernetes
      has no such mode of its own, but several network plugins provide one. Rehearse a database failover during this
      period, since recovery uses paths that a normal day does not.

      <h2>Step 4: Enforce by namespace</h2>

      Turn on enforcement one namespace at a time, starting with the least critical and alerting on dropped packets. A
      blocked connection usually looks like a timeout, so send the alert to the team that owns the caller. Add the
      deny rule to the template for new namespaces as well.

      <h2>What to expect</h2>

      Our rollout covered 42 namespaces in eleven weeks and caused one incident, when a quarterly report lost its
      route to storage. The median pod can now reach 4 services instead of 130. Policies live beside each service's
      code, so a new dependency is reviewed in the pull request that introduces it.

  - slug: rust-attachment-parser
    title: Rewriting our riskiest 9,000 lines in Rust
    days_ago: 24
    author: Detection team
    categories: [Rust, Security, Memory Safety]
    body: |
      Our mail scanner opens archives sent by strangers, which is about the most dangerous thing that a program can
      do. Its unpacker made up 3% of the code and accounted for 14 of the 19 memory safety vulnerabilities that we had
      fixed in five years. Instead of rewriting the product, we rewrote those 9,000 lines of C in Rust.

      The new crate keeps the old interface of four functions, so its callers did not change. Unsafe code is forbidden
      everywhere except a 120-line wrapper that turns pointers into slices and stops panics at the boundary. Lengths
      read from a file go through checked arithmetic, since Rust wraps on overflow in release builds unless told
      otherwise.

      Matching the old behaviour was harder than writing the parser. If a scanner rejects a malformed archive that a
      desktop program will happily open, the difference becomes a way to evade it. We ran both versions under a
      differential fuzzer for three weeks and then side by side on 80 million real attachments. They disagreed in 27
      ways, of which 21 were our new mistakes and 6 were old bugs.

      Rust does not prevent a small file from expanding to fill the disk. Every read therefore draws on a budget of
      output bytes, nesting depth and time, which is shared by all the archives inside one message.

      The Rust unpacker has been in production for eight months with no memory safety bug, and it is 11% faster
      because it no longer makes defensive copies. Fuzzing has found three panics, each of which would have
      quarantined one message. The process still runs in its sandbox, as we prefer two walls to one.

  - slug: passkeys-for-staff
    title: What broke when we moved 900 staff to passkeys
    days_ago: 185
    author: Identity team
    categories: [Security, Authentication]
    body: |
      In our last phishing exercise with one-time codes, 11% of staff typed both their password and their code into a
      lookalike page. These are people who work at a security company. More training was not going to close that gap,
      so we replaced passwords with passkeys for all 900 employees.

      A passkey is a key pair that belongs to one site. Under WebAuthn, the browser offers it only to that site's
      domain and includes the page's origin in the data that is signed. A convincing copy of our login page gets
      nothing that it can replay, however tired the person in front of it may be.

      Enrolment was the easy part, and 94% of staff finished within three weeks. Everyone registers two
      authenticators, usually a laptop and a hardware key, so that losing one is not an emergency. What broke was
      everything that did not use a real browser. A VPN client and two desktop tools showed the login page in an
      embedded view with no WebAuthn support, and each had to be switched to the system browser.

      Account recovery then became the weakest form of authentication that we had. A help desk that resets credentials
      after a persuasive phone call undoes all the cryptography. Recovery now needs approval from two colleagues, each
      signed with their own passkey, and it grants one day of limited access.

      Six months later, the median sign-in takes 4 seconds instead of 21, and login tickets have fallen from 130 a
      month to 18. The next exercise captured no usable credentials. Passkeys do not protect a session cookie that is
      stolen after login, so binding sessions to devices is our next project.
