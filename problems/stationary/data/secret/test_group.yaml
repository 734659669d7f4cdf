output_validator_args: [float_tolerance, "1e-9"]
