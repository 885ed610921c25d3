name: base
version: 1.2.0
description: Rules for base
