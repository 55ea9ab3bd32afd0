"""The two audited documents. They use only the public interface, as any paper would."""
