"""How a bot chooses: `policy.decide` answers any choice of the engine's, for a strategy."""
