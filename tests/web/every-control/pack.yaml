format: 1
name: every-control
version: 1.0.0
title: <script>alert(1)</script> & $policy
description: A bot that asks in every way there is, and has markup wherever it can.
authors: [The paperfoe team]
license: MIT
