domain: not_a_domain # warning address-range: another value
