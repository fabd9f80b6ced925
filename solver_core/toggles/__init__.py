"""Classic, Lights Out and Trilight: moves add to states, in any order, so they are solved by linear algebra."""
